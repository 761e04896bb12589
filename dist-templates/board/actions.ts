/** Does what a person asked for in one of the board's forms. */
import { formFields } from "#protocol/form-fields.ts";
import type { JsonObject } from "#protocol/json.ts";
import { conform, type Schema } from "#protocol/schema.ts";
import { MAX_NOTE_LENGTH } from "#protocol/steering.ts";
import type { Run } from "#runtime/runs/run.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { readValues } from "#system/inputs.ts";
import type { RunSource } from "./source.ts";

/** The names of a question's own fields begin with this in a form. */
export const FIELD = "field.";

function refusal(message: string): OpcError {
  return new OpcError("invalid-decision", message, EXIT.usage);
}

/** `wait` is the key of the question or halt that the person was shown. Gives what they are told. */
export function act(source: RunSource, id: string, wait: string | null, form: URLSearchParams): Promise<string> {
  const note = typed(form, "note").trim() || undefined;
  if (note && note.length > MAX_NOTE_LENGTH) {
    throw refusal(`A note holds at most ${MAX_NOTE_LENGTH} characters. Put long text in a file, and name the file.`);
  }
  if (wait !== null) return decide(source, id, wait, form, note);
  switch (form.get("action")) {
    case "note":
      if (!note) throw refusal("The note is empty. Say what the agents should know.");
      return source.note(id, note);
    case "pause":
      return source.pause(id);
    case "go-on":
      return source.goOn(id);
    case "stop":
      return source.stop(id);
    default:
      throw refusal("The board has no such action. Load the page again.");
  }
}

/** A browser sends every line break as CRLF. */
function typed(form: URLSearchParams, name: string): string {
  return (form.get(name) ?? "").replaceAll("\r\n", "\n").replaceAll("\0", "");
}

async function decide(
  source: RunSource,
  id: string,
  key: string,
  form: URLSearchParams,
  note?: string,
): Promise<string> {
  const { run, waits } = await source.current(id);
  const wait = waits.find((one) => one.key === key);
  if (!wait) throw new OpcError("already-decided", decidedWords(run, key));
  const choice = form.get("choice") ?? "";
  const halt = wait.kind === "ask" ? undefined : choice;
  if (halt === "stop") return source.stop(id, note);
  const acceptRisk = form.has("accept-risk");
  if (halt === "skip" && !note) throw refusal("A skip is recorded with its reason. Write it in the note.");
  if (halt === "skip" && wait.security && !acceptRisk) {
    throw refusal(`${wait.address} is a security gate. To go on without it, tick that you accept the risk.`);
  }
  const target = halt === "goto" ? typed(form, "target") : undefined;
  const output = wait.schema && (await valuesOf(wait.schema, form));
  return source.decide(id, wait, { choice, note, target, acceptRisk, output });
}

function decidedWords(run: Run | undefined, key: string): string {
  const entry = run?.history.find((one) => one.type === "answered" && one.ticket === key);
  if (entry?.type !== "answered" || !("choice" in entry.answer)) {
    return "The run no longer waits for this, so your answer was not recorded.";
  }
  return `${entry.by?.actor ?? "Somebody"} decided this first: ${entry.answer.choice}. That stands, and your answer was not recorded.`;
}

/** A list is typed an item a line. An empty field is left out. */
async function valuesOf(schema: Schema, form: URLSearchParams): Promise<JsonObject> {
  const pairs = formFields(schema).flatMap(({ name, schema: { items }, required }) => {
    const text = typed(form, FIELD + name).trim();
    if (text === "") return items && required ? `${name}=[]` : [];
    if (!items) return `${name}=${text}`;
    const lines = text.split("\n").flatMap((line) => line.trim() || []);
    return items.type === "string" ? `${name}=${JSON.stringify(lines)}` : lines.map((line) => `${name}=${line}`);
  });
  const { value, problems } = conform(schema, await readValues(schema, { pairs }), "answer");
  if (problems.length > 0) throw refusal(problems.map((problem) => problem.replace(/^answer\./, "")).join(" "));
  return value as JsonObject;
}
