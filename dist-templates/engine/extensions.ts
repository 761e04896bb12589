import { roleName } from "./agents.ts";
import { blocked, inside, messageOf, notify } from "./context.ts";
import { type Command, commandFault, runCommand } from "./probes.ts";
import { section } from "./prompts.ts";
import type { Check, Context, Gate, GateCheck, Judged, RoleCall, Wrapper } from "./types.ts";

export interface Extension {
  name: string;
  required?: true;
  context?: Command;
  checks?: Check[];
  leftOut?: Gate["leftOut"];
}

/** What an extension's expressions can read of the step that it is attached to. */
interface Attachment {
  run: { id: string; dir: string; request: string };
  step: { address: string; role: string };
}

const FAILURES_BEFORE_OFF = 3;

/** Adds what each extension prints to the step's prompts, and its checks to the step's own. */
export function extendedBy(role: RoleCall["role"], ...definitions: ((attachment: Attachment) => Extension)[]): Wrapper {
  return async (at, attempt) => {
    const briefing = [...at.briefing];
    const addedChecks: Check[] = [];
    const attachment = attachmentAt(at, role);
    for (const extension of definitions.map((define) => define(attachment))) {
      if (isOff(at, extension) || at.port.without?.includes(extension.name)) continue;
      if (extension.context) {
        const place = inside(inside(at, extension.name), "context");
        const { printed, fault } = await readContext(place, extension.context);
        if (fault && extension.required) return blocked(at, `The extension "${extension.name}" is required: ${fault}`);
        recordOutcome(at, place, extension, fault);
        briefing.push(...section(`From the extension "${extension.name}"`, printed));
      }
      if (extension.checks) addedChecks.push(checksOf(at, extension));
    }
    return attempt({ ...at, briefing, addedChecks });
  };
}

function attachmentAt(at: Context, role: RoleCall["role"]): Attachment {
  const { program, port } = at;
  const request = program.request === undefined ? undefined : port.inputs[program.request];
  return {
    run: { ...port.run, request: typeof request === "string" ? request : "" },
    step: { address: at.address, role: roleName(at, role) },
  };
}

function isOff(at: Context, { name }: Extension): boolean {
  return [...at.branch.failures].some(([part, times]) => part.startsWith(`${name}/`) && times >= FAILURES_BEFORE_OFF);
}

/** Each part has its own count, so that a check that works cannot keep a context that hangs in use. */
function recordOutcome(step: Context, at: Context, extension: Extension, fault: string | undefined): void {
  const { name } = extension;
  const part = at.address.slice(step.address.length + 1);
  at.branch.failures.set(part, fault ? (at.branch.failures.get(part) ?? 0) + 1 : 0);
  if (!fault) return;
  notify(at, `The extension "${name}" was passed over: ${fault.split("\n")[0]}`);
  if (isOff(at, extension)) notify(at, `The extension "${name}" failed three times in a row, and is off for this run.`);
}

async function readContext(at: Context, command: Command): Promise<{ printed?: string; fault?: string }> {
  try {
    const result = await runCommand(at, command);
    if ("interrupted" in result) return { fault: "It was cut off." };
    const fault = commandFault(command, result);
    if (!fault && result.stdout.includes("\0")) return { fault: "What it printed is not text." };
    return fault ? { fault } : { printed: result.stdout.trim() };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}

/** An extension's checks, as a gate in which one that cannot run blocks only if the extension is required. */
function checksOf(step: Context, extension: Extension): GateCheck {
  const moderate = (at: Context, judged: Judged): Judged => {
    const broke = judged.unable || judged.crashed;
    if (extension.required) return broke ? { ...judged, unable: true } : judged;
    recordOutcome(step, at, extension, broke && judged.findings[0]?.problem);
    // What a reviewer did report still counts.
    return broke ? { findings: judged.findings.filter(({ role }) => role !== undefined) } : judged;
  };
  const gate = { checks: extension.checks ?? [], leftOut: extension.leftOut };
  return { id: extension.name, kind: "gate", if: () => !isOff(step, extension), gate: () => gate, moderate };
}
