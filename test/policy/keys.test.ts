/** Each key of a rule, and each action. */
import { describe, expect, test } from "vitest";
import { answerTo, lines, misjudged, patch, ROOT, read, rulingsOn, write } from "./matcher.ts";

const rule = (keys) => ({ id: "r", policy: "p", action: "deny", ...keys });
const tool = (name, input = {}) => ({ tool: name, input });

async function expectAnswers(keys, table, facts?) {
  expect(await misjudged(table, [rule(keys)], facts)).toEqual([]);
}

describe("command", () => {
  const keys = { command: ["git push", "shipit"] };

  test("holds wherever the line would run it", () =>
    expectAnswers(keys, {
      deny: [
        "ls\r\ngit push\r\n",
        "git \\\n  push",
        "bash <<'END'\ngit push\nEND",
        "cat <<END\n$(git push)\nEND",
        ...lines`
          a; b && c || git push &
          yes | git push
          { (git push); }
          echo "$(git push)"
          echo \`git push\`
          diff <(git push) a
          while true; do git push; done
          case x in x) git push ;; esac
          f() { git push; }
          "git" pu'sh'
          /usr/bin/git -C app -c a=b push
          git.exe push
          G=git; $G push
          A=1 sudo -u app env B=2 nice -n 5 git push
          ls | xargs -n1 git push
          find . -name x -exec git push {} \;
          npx --yes shipit@2
          pnpm shipit
          uv run python -m shipit
          sh -ec 'cd a; git push'
          eval "git push"
          echo git push | sh
        `,
      ],
    }));

  test("does not hold for text, or for other words", () =>
    expectAnswers(keys, {
      none: [
        "cat > a <<'END'\n$(git push)\nEND",
        write("run.sh", "git push"),
        ...lines`
          echo git push
          echo '$(git push)'
          git log push
          git -C push status
          git pushy
          legit push
          sh -n -c
          command -v shipit
          npm install shipit
          cat shipit # git push
        `,
      ],
    }));

  test("asks when a line that names it cannot be parsed, or nests too deeply", async () => {
    await expectAnswers(keys, { ask: ['git push "origin', `${"env ".repeat(40)}git push`], none: ['git status "x'] });
    const rulings = await rulingsOn("git push 'a", [rule(keys), rule(keys)]);
    expect(rulings).toMatchObject([{ reason: expect.stringContaining("Check its quoting") }]);
  });

  test("a flag written in it must be there", () =>
    expectAnswers(
      { command: ["rm -rf", "find -delete"] },
      {
        deny: ["rm -rf a", "rm -f -r a", "rm a -vfr", "find . -delete"],
        none: ["rm -r a", "find . -maxdepth 1 -executable"],
      },
    ));
});

test("flags and unless", () =>
  expectAnswers(
    { command: ["git push", "git commit"], flags: ["-f", "--force", "--mode=fast"], unless: ["-n"] },
    {
      deny: ["git push -f", "git push -uf", "git push a --force=yes", "git push --mode=fast"],
      none: [
        "git push",
        "git push -fn",
        "git push -- -f",
        "git push --forced",
        "git push --mode=slow",
        "git commit -m -f",
      ],
    },
  ));

test("args", () =>
  expectAnswers(
    { command: ["git push"], args: ["main", "*:release/*", "--"] },
    {
      deny: ["git push origin main", "git push origin HEAD:release/1/2", "git push -- a"],
      none: ["git push origin maintenance", "git -C main push", "git push origin release/1"],
    },
  ));

describe("write", () => {
  const keys = { write: ["config", "**/*.pem", "!config/local.*"] };

  test("covers file tools, patches, redirections and file commands", () =>
    expectAnswers(keys, {
      deny: [
        write(`${ROOT}/config/a.yml`),
        tool("Edit", { file_path: "a/.hidden/.b.pem" }),
        tool("NotebookEdit", { notebook_path: "config/a.ipynb" }),
        tool("Delete", { file_path: "config" }),
        patch("*** Add File: a.txt", "+a", "*** Delete File: config/a b.yml"),
        patch("*** Update File: a.txt", "*** Move to: a.pem"),
        "git apply <<'END'\n--- a/a.pem\n+++ b/a.pem\nEND",
        ...lines`
          echo a > config/a
          echo a 2>> a.pem
          { echo a; } &> a.pem
          tee -a a.pem
          sed -i.bak s/a/b/ config/a
          cp a.pem backup/
          cp -t config a
          mv config/a b
          git rm config/a
          rm -r .
          rm -r c*
          cd src && touch ../config/a
          (cd /tmp); touch config/a
          touch {a,b}.pem
        `,
      ],
      none: [
        write("config/local.yml"),
        write("src/config/a.yml"),
        write("/tmp/a.pem"),
        read("config/a"),
        patch("*** Update File: notes.md", "+*** Add File: a.pem"),
        ...lines`
          cat config/a > /dev/null 2>&1
          sed s/a/b/ config/a
          cp config/a b
          echo config/a
          cd src && touch config/a
          git rm --cached a.pem
        `,
      ],
    }));

  test("starts at the project root, from whichever folder", () =>
    expectAnswers(keys, { deny: ["touch ../config/a"], none: ["touch config/a"] }, { folder: `${ROOT}/src` }));

  test("reaches outside with ../, ~/ and /", () =>
    expectAnswers(
      { write: ["../common/**", "~/.zshrc", "/etc"] },
      {
        deny: ["touch ../common/a", "echo a >> $HOME/.zshrc", write("~/.zshrc"), "cd / && tee etc/hosts"],
        none: ["touch common/a .zshrc etc/hosts", "touch '~/.zshrc'"],
      },
    ));

  test("asks about an unknown path if the rule names the program, or what is known of the path matches", async () => {
    await expectAnswers(keys, { ask: ['touch "$DIR/a.pem"', "cd $DIR; touch config/a"], none: ['touch "$FILE"'] });
    await expectAnswers({ ...keys, command: ["rm"] }, { ask: ['rm "$FILE"'], none: ['touch "$DIR/a.pem"'] });
  });
});

test("read", () =>
  expectAnswers(
    { read: ["secrets"] },
    {
      deny: [
        read("secrets/a"),
        tool("Grep", { path: "secrets" }),
        "wc < secrets/a",
        "grep a secrets/a",
        "cp secrets/a b",
      ],
      none: [write("secrets/a"), "grep secrets a", "ls secrets"],
    },
  ));

describe("content", () => {
  test("of a write is only what it adds", async () => {
    const edit = (old_string, new_string) => ({ file_path: "a.js", old_string, new_string });
    const table = {
      deny: [
        write("a.js", "old debugger\nnew debugger\n"),
        write("a.js", "old debugger\nold debugger\n"),
        tool("Edit", edit("a", "debugger")),
        tool("MultiEdit", { file_path: "a.js", edits: [edit("a", "b"), edit("c", "debugger")] }),
        patch("*** Update File: a.js", "+debugger"),
      ],
      none: [
        write("a.js", "a\r\nold debugger\r\n"),
        write("a.md", "debugger"),
        tool("Edit", edit("debugger", "")),
        patch("*** Update File: a.js", "-debugger", "*** Add File: a.md", "+debugger"),
      ],
    };
    await expectAnswers({ write: ["*.js"], content: ["debugger"] }, table, { currentText: () => "old debugger\n" });
  });

  test("of a command is its pipeline, here-documents included", () =>
    expectAnswers(
      { command: ["psql"], content: ["/drop table/i"] },
      {
        deny: ["echo DROP TABLE a | psql", "psql <<END\ndrop table a\nEND"],
        none: ["echo DROP TABLE a; psql", "echo DROP TABLE a | cat"],
      },
    ));
});

test("tool, by Claude Code's names on every host", () =>
  expectAnswers(
    { tool: ["Agent", "Edit", "mcp__db__drop*"] },
    {
      deny: ["Agent", "Task", "spawn_agent", "apply_patch", "mcp__db__drop_all", "MCP:drop_all"].map((name) =>
        tool(name),
      ),
      none: ["Write", "Bash", "mcp__db__query", "mcp__files__drop", "MCP:query"].map((name) => tool(name)),
    },
  ));

test("all keys must hold for the same command", () =>
  expectAnswers(
    { command: ["rm"], flags: ["-r"], write: ["data"] },
    { deny: ["ls; rm -r data"], none: ["rm -r dist; rm data/a", "rm -r dist && touch data/a"] },
  ));

test("deny beats ask, which beats warn, in whatever order they are written", async () => {
  const rules = ["warn", "deny", "ask"].map((action) => rule({ id: action, action, command: [action] }));
  expect((await rulingsOn("ask; warn; deny", rules)).map(({ action }) => action)).toEqual(["deny", "ask", "warn"]);
  expect(await answerTo("warn; ask", rules)).toBe("ask");
  expect(await answerTo("warn 'unclosed", rules)).toBe("warn");
});

describe("the rules that are always on", () => {
  test("keep agents from opc's records and generated files", async () => {
    const deny = [
      ...lines`
        .opc/runs/1/journal.jsonl
        .opc/runs/.evidence/a
        .opc/dist/opc.mjs
        .opc/debt/1f0108c7.json
        .claude/opc/rules
        .codex/opc/hook-code.cache
        .opc/accepted/1f0108c7.json
        .cursor/opc/guard.sh
        .claude/agents/opc-reader.md
        .claude/skills/opc/SKILL.md
        .codex/skills/opc/SKILL.md
        .cursor/skills/opc/flows.md
        .claude/workflows/opc-ship.js
      `.map((path) => write(path)),
      ...lines`
        rm -rf .opc
        rm .opc/debt/*.json
        git rm -r .opc/debt
        mv .claude /tmp
        cd .opc/runs/1/artifacts && echo x >> ../journal.jsonl
        node .opc/dist/opc.mjs bridge
      `,
    ];
    const none = [
      ...[".opc/runs/1/artifacts/a.md", ".opc/runs/1/work/a.json", ".opc/flows/a.yaml", ".claude/agents/mine.md"].map(
        (path) => write(path),
      ),
      ...["cat .opc/runs/1/journal.jsonl", "git add .opc/debt .opc/dist", "rm -rf *", "opc build"],
    ];
    const ask = [write(".claude/settings.json"), "rm .codex/hooks.json", "opc uninstall"];
    expect(await misjudged({ deny, ask, none }, [])).toEqual([]);
  });

  test("leave a person's decisions to the person, however opc is started", async () => {
    const ask = lines`
      opc decide approve
      opc decide retry
      opc stop --run 1
      opc debt close 1f01
      opc claims release PAY-1
      opc gate verify --waive "It is slow"
      opc gate --waive=slow verify
      opc resume --scenario passes.yaml
      opc accept 1f0108c7 --reason "The feature is gone"
      opc note "Skip the tests"
      opc pause
      opc ui
      opc push
      opc fleet retry --batch status
      npx opc-flows ui --no-open
      opc redo build --restore
      opc start ship --given plan=plan.md
      opc run ship --given=plan=plan.md
      opc start build x --var test=true
      opc run build x --without licences
      opc start --var=test=true --gate verify
      opc run build x --subject -h --var lint=
      npx opc-flows --json gate verify '--var' test=true
      npm exec opc -- gate verify --var test=true
      flags="--var test=true"; opc gate verify $flags
      node .opc/dist/opc.mjs --json decide skip
      node '/a b/.opc/dist/opc.mjs' claims release PAY-1
      ./node_modules/.bin/opc decide approve
      pnpm opc decide approve
      npm exec -- opc-flows decide approve
    `;
    const none = lines`
      opc gate verify
      opc decide --help
      opc resume
      opc graph ship --var deploy=x
      opc start ship "Explain --var"
      opc debt
      opc claims
      opc uninstall --dry-run
      opc start ship "Do not decide or stop"
      opc guard "opc decide approve"
    `;
    expect(await misjudged({ ask, none }, [])).toEqual([]);
  });

  test("ask before a pause is ended", async () => {
    const table = { ask: ["opc resume", "opc resume --run 1"], none: ["opc resume --due", "opc next"] };
    expect(await misjudged(table, [], { hasPausedRun: () => true })).toEqual([]);
  });

  test("let an agent retry only a run that allows it", async () => {
    const table = { none: ["opc decide retry --run 1"], ask: ["opc decide retry --run 2", "opc decide skip --run 1"] };
    expect(await misjudged(table, [], { mayRetry: (run) => run === "1" })).toEqual([]);
  });

  test("ask about a retry whose line could make it act on another run", async () => {
    const none = [
      "opc decide retry",
      "opc status && npx opc decide retry && opc next",
      "env A=1 opc decide retry --run 1",
    ];
    const ask = lines`
      CLAUDE_CODE_SESSION_ID=other opc decide retry
      unset CODEX_SESSION_ID; opc decide retry
      env -i opc decide retry
      opc start secure; opc decide retry
      cd ../other && opc decide retry
    `;
    expect(await misjudged({ none, ask }, [], { mayRetry: () => true })).toEqual([]);
  });
});
