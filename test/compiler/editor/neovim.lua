-- Edits a project as a person would, through Neovim's own client, and prints what it saw as JSON.
local seen = {}

-- It yields to the editor, which would not read keys during `vim.wait`.
local function wait_for(what, condition)
  local script, deadline = coroutine.running(), vim.uv.now() + 60000
  while not condition() do
    assert(vim.uv.now() < deadline, "Timed out waiting for " .. what)
    vim.defer_fn(function() coroutine.resume(script) end, 20)
    coroutine.yield()
  end
end

local function find(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text, "c") > 0, "No " .. text)
end

local function line_with(text)
  find(text)
  return vim.api.nvim_get_current_line()
end

local function wait_for_diagnostics(count)
  wait_for(count .. " diagnostics", function() return #vim.diagnostic.get(0) == count end)
  return vim.diagnostic.get(0)
end

local function edit()
  vim.cmd.edit(".opc/flows/ship.yml")
  local flow = vim.api.nvim_get_current_buf()

  local mistake = wait_for_diagnostics(1)[1]
  seen.marked = vim.api.nvim_buf_get_text(0, mistake.lnum, mistake.col, mistake.end_lnum, mistake.end_col, {})[1]
  find("tsk")
  vim.lsp.buf.code_action({ apply = true })
  wait_for_diagnostics(0)
  seen.fixed = line_with("inputs.task")

  find("plan.output")
  vim.lsp.buf.hover()
  local window
  wait_for("the hover", function()
    window = vim.b[flow].lsp_floating_preview
    return window ~= nil
  end)
  seen.hover = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false), "\n")
  vim.api.nvim_win_close(window, true)

  find("implementer")
  vim.lsp.buf.definition()
  wait_for("the jump", function() return vim.api.nvim_get_current_buf() ~= flow end)
  seen.definition = vim.api.nvim_buf_get_name(0)
  vim.api.nvim_set_current_buf(flow)

  find("plan.output")
  vim.lsp.buf.rename("first-plan")
  wait_for("the rename", function() return vim.fn.search("first-plan", "n") > 0 end)
  vim.cmd.wall()

  -- Types a half-finished line, opens the menu, and takes its last item.
  local function complete(typed)
    vim.api.nvim_input("Go" .. typed .. "<C-x><C-o>")
    wait_for("the menu", function() return vim.fn.pumvisible() == 1 end)
    local labels = vim.tbl_map(function(item) return item.abbr end, vim.fn.complete_info().items)
    vim.api.nvim_input("<C-p><C-y><Esc>")
    wait_for("normal mode", function() return vim.fn.mode() == "n" end)
    return { labels = labels, line = vim.api.nvim_get_current_line() }
  end
  vim.o.completeopt = "menuone,noselect"
  vim.bo.indentexpr, vim.bo.autoindent = "", false
  vim.lsp.completion.enable(true, vim.lsp.get_clients({ bufnr = flow })[1].id, flow)
  seen.steps = complete("  - ask: 🙂 ${{ steps.")
  seen.fields = complete("  - if: steps['first-plan'].output.")
end

coroutine.wrap(function()
  local _, failure = pcall(edit)
  seen.failure = failure
  io.stdout:write(vim.json.encode(seen))
  vim.cmd("qall!")
end)()
