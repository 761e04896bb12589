/** A scripted model on 127.0.0.1 that speaks Anthropic's Messages API, OpenAI's Responses and Chat Completions APIs, and Gemini's. */
import { once } from "node:events";
import { createServer } from "node:http";
import { text as readBody } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { HostId } from "#protocol/hosts.ts";

interface ModelRequest {
  host: HostId;
  model: string;
  /** Everything said to the model in the user's or the developer's voice, hook context included. */
  prompt: string;
  /** How many times the model has already spoken in this conversation. */
  turn: number;
  /** What its tool calls gave, oldest first. */
  results: string[];
  tools: string[];
  subagent: boolean;
  /** The request as it was sent. */
  body: object;
}

type Move = (
  | { text: string }
  | { shell: string }
  | { write: string; content: string }
  /** A structured answer. */
  | { answer: object }
  | { tool: string; input: object | string; namespace?: string }
  | { status: number; message: string; error?: object; headers?: object }
) & {
  /** The size of the conversation, as the model reports it. A large one makes the host compact it. */
  inputTokens?: number;
};

const USAGE = { input_tokens: 100, output_tokens: 10 };

const usageOf = (move) => ({ ...USAGE, input_tokens: move.inputTokens ?? USAGE.input_tokens });

let calls = 0;
const textOf = (content) =>
  typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("\n");

/** What the model says in a move that calls no tool, where an answer is plain text. */
const wordsOf = (move) => ("answer" in move ? JSON.stringify(move.answer) : move.text);

const anthropic = {
  read(body, headers) {
    const heard = body.messages.filter(({ role }) => role !== "assistant");
    return {
      host: "claude",
      prompt: heard.map(({ content }) => textOf(content)).join("\n"),
      turn: body.messages.length - heard.length,
      results: heard
        .flatMap(({ content }) => content)
        .filter(({ type }) => type === "tool_result")
        .map(({ content }) => textOf(content)),
      subagent: "x-claude-code-agent-id" in headers,
    };
  },

  events(move, model) {
    const call = (name, input) => [
      { type: "tool_use", id: `toolu_${++calls}`, name, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(input) },
    ];
    const content = () => {
      if ("shell" in move) return call("Bash", { command: move.shell });
      if ("write" in move) return call("Write", { file_path: move.write, content: move.content });
      if ("answer" in move) return call("StructuredOutput", move.answer);
      if ("tool" in move) return call(move.tool, move.input);
      return [
        { type: "text", text: "" },
        { type: "text_delta", text: move.text },
      ];
    };
    const [block, delta] = content();
    const usage = usageOf(move);
    const message = { id: `msg_${++calls}`, type: "message", role: "assistant", model, content: [], usage };
    return [
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: "text" in move ? "end_turn" : "tool_use" }, usage },
      { type: "message_stop" },
    ];
  },
};

const openai = {
  read({ input }, headers) {
    const spoken = ({ role, type }) => role === "assistant" || type?.endsWith("_call");
    return {
      host: "codex",
      prompt: input
        .filter((item) => item.content && !spoken(item))
        .map(({ content }) => textOf(content))
        .join("\n"),
      turn: input.filter(spoken).length,
      results: input.filter(({ type }) => type?.endsWith("_call_output")).map(({ output }) => textOf(output)),
      subagent: "x-openai-subagent" in headers,
    };
  },

  events(move) {
    const id = `call_${++calls}`;
    const call = (name, input, namespace?) => ({
      type: "function_call",
      call_id: id,
      name,
      namespace,
      arguments: JSON.stringify(input),
    });
    const item = () => {
      // Codex otherwise hands the turn back after ten seconds, with the command still running.
      if ("shell" in move) return call("exec_command", { cmd: move.shell, login: false, yield_time_ms: 30_000 });
      if ("tool" in move) return call(move.tool, move.input, move.namespace);
      if ("write" in move) {
        const added = move.content.replace(/\n$/, "").replace(/^/gm, "+");
        const input = `*** Begin Patch\n*** Add File: ${move.write}\n${added}\n*** End Patch\n`;
        return { type: "custom_tool_call", call_id: id, name: "apply_patch", input };
      }
      const text = "answer" in move ? JSON.stringify(move.answer) : move.text;
      return { type: "message", role: "assistant", id: `msg_${id}`, content: [{ type: "output_text", text }] };
    };
    const usage = { ...usageOf(move), total_tokens: usageOf(move).input_tokens + USAGE.output_tokens };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item: item() },
      { type: "response.completed", response: { id, usage } },
    ];
  },
};

/** Several hosts use this API, each with its own keys for a file. */
const chatCompletions = (host, writing) => ({
  read({ messages }) {
    const from = (...roles) =>
      messages.filter(({ role }) => roles.includes(role)).map(({ content }) => textOf(content));
    const prompt = from("user", "developer").join("\n");
    return { host, prompt, turn: from("assistant").length, results: from("tool"), subagent: false };
  },

  events(move, model) {
    const id = `call_${++calls}`;
    const call = (name, input) => {
      const called =
        typeof input === "string"
          ? { type: "custom", custom: { name, input } }
          : { type: "function", function: { name, arguments: JSON.stringify(input) } };
      return { tool_calls: [{ index: 0, id, ...called }] };
    };
    const delta = () => {
      if ("shell" in move) return call("bash", { command: move.shell, description: "A command" });
      if ("write" in move) return call(...writing(move.write, move.content));
      if ("tool" in move) return call(move.tool, move.input);
      return { content: wordsOf(move) };
    };
    const { input_tokens, output_tokens } = usageOf(move);
    const chunk = (choice) => ({ id, object: "chat.completion.chunk", model, choices: [{ index: 0, ...choice }] });
    return [
      chunk({ delta: { role: "assistant", ...delta() }, finish_reason: null }),
      {
        ...chunk({ delta: {}, finish_reason: wordsOf(move) === undefined ? "tool_calls" : "stop" }),
        usage: {
          prompt_tokens: input_tokens,
          completion_tokens: output_tokens,
          total_tokens: input_tokens + output_tokens,
        },
      },
    ];
  },
});

const google = {
  read({ contents }) {
    const heard = contents.filter(({ role }) => role !== "model");
    const parts = heard.flatMap((content) => content.parts);
    return {
      host: "gemini",
      prompt: textOf(parts),
      turn: contents.length - heard.length,
      results: parts.flatMap(({ functionResponse }) =>
        functionResponse ? Object.values(functionResponse.response).join("\n") : [],
      ),
      subagent: false,
    };
  },

  events(move) {
    const call = (name, args) => ({ functionCall: { name, args } });
    const part = () => {
      if ("shell" in move) return call("run_shell_command", { command: move.shell });
      if ("write" in move) return call("write_file", { file_path: move.write, content: move.content });
      return "tool" in move ? call(move.tool, move.input) : { text: wordsOf(move) };
    };
    const { input_tokens, output_tokens } = usageOf(move);
    return [
      {
        candidates: [{ content: { role: "model", parts: [part()] }, finishReason: "STOP" }],
        usageMetadata: {
          promptTokenCount: input_tokens,
          candidatesTokenCount: output_tokens,
          totalTokenCount: input_tokens + output_tokens,
        },
      },
    ];
  },
};

const DIALECTS = {
  "/v1/messages": anthropic,
  "/v1/responses": openai,
  "/v1/chat/completions": chatCompletions("copilot", (path, file_text) => ["create", { path, file_text }]),
  "/opencode/chat/completions": chatCompletions("opencode", (filePath, content) => ["write", { filePath, content }]),
  "/cursor/chat/completions": chatCompletions("cursor", (file_path, content) => ["Write", { file_path, content }]),
  "/v1beta/models/:streamGenerateContent": google,
};

/**
 * Serves until the test ends. `script` is a list of moves, one a turn and then "Done.", or a function, which may be
 * async, from a request to a move. It runs in this process, so start the host with `Sandbox.start`, never `exec`.
 */
export async function mockModel(script: Move[] | ((request: ModelRequest) => Move | Promise<Move>)) {
  const decide = Array.isArray(script) ? ({ turn }) => script[turn] ?? { text: "Done." } : script;
  const requests: ModelRequest[] = [];
  /** What a host tried to reach elsewhere, if it has this server as its proxy. Nothing is passed on. */
  const strays: string[] = [];
  const server = createServer(async (incoming, response) => {
    // Gemini's API has the model in its path.
    const [named] = /(?<=\/models\/)[^:]+/.exec(incoming.url) ?? [""];
    const dialect = DIALECTS[incoming.url.split("?")[0].replace(named, "")];
    if (!incoming.url.startsWith("/")) strays.push(incoming.url);
    const sent = await readBody(incoming).catch(() => "");
    if (!dialect || sent === "") return response.writeHead(404).end();

    const body = JSON.parse(sent);
    const tools = (body.tools ?? [])
      .flatMap((tool) => tool.functionDeclarations ?? tool.function ?? tool)
      .map(({ name, type }) => name ?? type);
    const request = { ...dialect.read(body, incoming.headers), model: body.model ?? named, tools, body };
    requests.push(request);
    const move = await decide(request);
    if ("status" in move) {
      const error = {
        type: "error",
        error: {
          type: "api_error",
          ...(dialect === google && { code: move.status }),
          message: move.message,
          ...move.error,
        },
      };
      return response
        .writeHead(move.status, { "content-type": "application/json", ...move.headers })
        .end(JSON.stringify(error));
    }
    const lines = dialect
      .events(move, body.model)
      .map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(lines.join(""));
  });
  server.on("connect", ({ url }, socket) => {
    strays.push(url);
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests, strays };
}
