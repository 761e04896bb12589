import { sum } from "#system/amounts.ts";
import { type Driver, troubleIn } from "../driver.ts";
import { query } from "../query.ts";
import { jsonIn, promptWithSchema } from "../schema-in-prompt.ts";

interface CursorEvent {
  type?: string;
  subtype?: string;
  model?: string;
  is_error?: boolean;
  result?: string;
  message?: { content?: { text?: string }[] };
  usage?: Record<string, number>;
}

const NO_SANDBOX =
  "Cursor's sandbox cannot start on this machine, as happens on NixOS and under AppArmor. opc asks for the sandbox " +
  "itself, so `agent sandbox disable` alone changes nothing. Let it start, or use another host with `--host`. To do " +
  "without it, also set `shell: all` in .opc/opc.yaml and start a new run: agents may then run whatever no policy denies.";

export const cursor: Driver<CursorEvent> = {
  // Another vendor installs an `agent` too, and the npm package `cursor-agent` is not Cursor's. Its versions are dates.
  isOwnVersion: (printed) => /^\d{4}\.\d\d?\.\d\d?-\w|^cursor\b.* \d{4}\./im.test(printed),

  hintFor: (message) => (/sandbox.*(not available|failed to start)/i.test(message) ? NO_SANDBOX : undefined),

  async readiness(program, root) {
    if (process.env.CURSOR_API_KEY) return { signedIn: true };
    const status = await query(program, ["status"], root);
    if (/not (logged in|authenticated)/i.test(status)) return { signedIn: false };
    return /logged in/i.test(status) ? { signedIn: true } : {};
  },

  async invocation({ effect, context, role }) {
    // Ask mode cannot write at all, and a reading step may have to write to `run.dir`. The script checks its edits.
    const onlyJudges = effect.purpose === "review" || effect.purpose === "strategist";
    const args = [
      ...["-p", "--trust", "--output-format", "stream-json", "--workspace", effect.tree ?? context.root],
      ...(onlyJudges ? ["--mode", "ask"] : ["--force"]),
      ...(context.workflow.shell === "all" ? [] : ["--sandbox", "enabled"]),
      ...(role.model ? ["--model", role.model] : []),
    ];
    return { args, stdin: promptWithSchema(effect) };
  },

  read(events) {
    const model = events.find(({ subtype }) => subtype === "init")?.model;
    const closing = events.findLast(({ type }) => type === "result");
    if (!closing) return { model };
    const { usage, result = "" } = closing;
    const tokens = usage && sum([usage.inputTokens, usage.outputTokens, usage.cacheReadTokens, usage.cacheWriteTokens]);
    if (closing.is_error) return { model, tokens, ending: { kind: troubleIn(result), message: result } };
    // `result` joins everything that the agent said on the way.
    const last = events.findLast(({ type }) => type === "assistant")?.message?.content;
    const raw = last?.map(({ text }) => text ?? "").join("") ?? result;
    return { model, tokens, ending: { kind: "answered", reply: jsonIn(raw), raw } };
  },
};
