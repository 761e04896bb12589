import { join } from "node:path";
import { offeredSchema } from "#protocol/answers.ts";
import { HOSTS } from "#protocol/hosts.ts";
import { tomlString } from "#protocol/quoting.ts";
import { sum } from "#system/amounts.ts";
import { writeWhole } from "#system/files.ts";
import { type CliRequest, type Driver, troubleIn } from "../driver.ts";
import { jsonIn, promptWithSchema } from "../schema-in-prompt.ts";
import { codexReadiness } from "./app-server.ts";
import { fitsStrictMode, strictSchema } from "./strict-schema.ts";

interface CodexEvent {
  type?: string;
  message?: string;
  error?: { message?: string };
  item?: { type?: string; text?: string };
  usage?: { input_tokens?: number; output_tokens?: number };
}

/** Codex waits longer before each try, so this many take about a minute. */
const RECONNECTIONS = 4;

export const codex: Driver<CodexEvent> = {
  readiness: codexReadiness,

  async invocation(request) {
    const { effect, role, log } = request;
    const schema = `${log}.schema.json`;
    const offered = offeredSchema(effect.schema);
    const isStrict = fitsStrictMode(offered);
    if (isStrict) writeWhole(schema, JSON.stringify(strictSchema(offered)));
    const args = [
      ...["exec", "--json", "--ephemeral", "--skip-git-repo-check", ...(isStrict ? ["--output-schema", schema] : [])],
      ...["-c", 'approval_policy="never"', ...sandbox(request)],
      ...(role.model ? ["--model", role.model] : []),
      ...(role.effort ? ["-c", `model_reasoning_effort=${tomlString(role.effort)}`] : []),
      "-",
    ];
    return { args, stdin: isStrict ? effect.prompt : promptWithSchema(effect) };
  },

  read(events) {
    const closing = events.findLast(({ type }) => type === "turn.completed" || type === "turn.failed");
    if (!closing) return {};
    if (closing.type === "turn.failed") {
      const message = closing.error?.message ?? "It gave no reason.";
      return { ending: { kind: troubleIn(message), message } };
    }
    const tokens = sum([closing.usage?.input_tokens, closing.usage?.output_tokens]);
    const raw = events.findLast(({ item }) => item?.type === "agent_message")?.item?.text;
    if (raw === undefined && tokens === 0) {
      const message = "It ended without calling a model. One of its hooks may have blocked the prompt.";
      return { ending: { kind: "refused", message } };
    }
    // Codex does not check the answer, and reports success whatever it is.
    return { ending: { kind: "answered", reply: jsonIn(raw ?? ""), raw: raw ?? "" }, tokens };
  },

  unreachable(events) {
    const latest = events.slice(-RECONNECTIONS);
    const waiting = latest.filter(({ type, message }) => type === "error" && message?.includes("waiting for network"));
    return waiting.length === RECONNECTIONS ? latest.at(-1)?.message : undefined;
  },
};

/** `--sandbox read-only` would close `run.dir` too, so a reader gets a permission profile. Its longest path wins. */
function sandbox({ effect: { access, tree }, context }: CliRequest): string[] {
  // Codex takes a step's copy for another project, whose hooks nobody has approved, and skips them in silence.
  const fromRoot = tree !== undefined && context.workflow.guarded;
  if (access === "write" && !fromRoot) return ["--sandbox", "workspace-write", "--add-dir", context.artifacts];
  const paths = {
    ":root": "read",
    ":tmpdir": "write",
    ":slash_tmp": "write",
    [context.root]: "read",
    [context.artifacts]: "write",
    ...(fromRoot && { [tree]: access, [join(tree, ".git")]: "read", [join(tree, HOSTS.codex.hookFolder)]: "read" }),
  };
  const table = Object.entries(paths).map(([path, mode]) => `${tomlString(path)}="${mode}"`);
  const profile = ["-c", `permissions.opc.filesystem={${table.join(",")}}`, "-c", 'default_permissions="opc"'];
  return fromRoot ? ["--cd", context.root, ...profile] : profile;
}
