import { offeredSchema } from "#protocol/answers.ts";
import { parseJson } from "#protocol/json.ts";
import { sum } from "#system/amounts.ts";
import { type Driver, troubleIn } from "../driver.ts";
import { query } from "../query.ts";

interface CursorEvent {
  type?: string;
  subtype?: string;
  model?: string;
  is_error?: boolean;
  result?: string;
  message?: { content?: { text?: string }[] };
  usage?: Record<string, number>;
}

export const cursor: Driver<CursorEvent> = {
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
    const form = "Your last message must be one JSON object that fits this schema, and nothing else:";
    return { args, stdin: `${effect.prompt}\n\n${form}\n${JSON.stringify(offeredSchema(effect.schema))}\n` };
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

/** Allows for a code fence or a sentence around the object. Two objects are no answer. */
function jsonIn(text: string): unknown {
  return parseJson(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
}
