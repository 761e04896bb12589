/** Names, ids and routes that lead nowhere or to two places. */
import { didYouMean } from "#protocol/suggest.ts";
import { type DiagnosticKind, defineDiagnostic } from "../diagnostic.ts";
import { brief, either, suggest } from "../wording.ts";

interface Unknown {
  name: string;
  known: readonly string[];
}

function unknownItem(
  kind: string,
  folder: string,
): DiagnosticKind<Unknown & { otherKind?: string; isPersonal?: boolean }> {
  return defineDiagnostic({
    code: `unknown-${kind}`,
    severity: "error",
    describe: ({ name, known, otherKind, isPersonal }) => {
      const message = `There is no ${kind} "${brief(name)}"${otherKind ? `, only ${otherKind} of that name` : ""}.`;
      if (isPersonal) {
        return {
          message,
          hint: `Your personal pack has one, but others lack it. Copy it here: opc eject ${kind} ${name}`,
        };
      }
      const stem = /([^/]+)\.ya?ml$/.exec(name)?.[1] ?? name;
      if (/^(inputs|steps|state|vars)\./.test(stem))
        return { message, hint: `For an expression, write \${{ ${name} }}.` };
      if (stem.includes(",")) return { message, hint: `For several, write a list: [${brief(name)}]` };
      const define = `Define it in .opc/${folder}/${brief(stem)}.yaml, or see what there is with \`opc list\`.`;
      return { message, hint: didYouMean(stem, known) ?? define };
    },
  });
}

export const unknownRole = unknownItem("role", "roles");
export const unknownGate = unknownItem("gate", "gates");
export const unknownFlow = unknownItem("flow", "flows");
export const unknownPolicy = unknownItem("policy", "policies");
export const unknownRunbook = unknownItem("runbook", "runbooks");
export const unknownExtension = unknownItem("extension", "extensions");

export const unknownScan = defineDiagnostic({
  code: "unknown-scan",
  severity: "error",
  describe: ({ name, known }: Unknown) => ({
    message: `There is no scan "${brief(name)}".`,
    hint: suggest(name, known),
  }),
});

export const badName = defineDiagnostic({
  code: "bad-name",
  severity: "error",
  describe: ({ name, use, hint }: { name: string; use: string; hint: string }) => ({
    message: `${JSON.stringify(brief(name))} cannot be ${use}.`,
    hint: hint,
  }),
});

export const duplicateId = defineDiagnostic({
  code: "duplicate-id",
  severity: "error",
  describe: ({ id, noun, location }: { id: string; noun: string; location: string }) => ({
    message: `The ${noun} at ${location} is already called "${brief(id)}".`,
    hint: `Give each ${noun} an id of its own.`,
  }),
});

export const duplicateItem = defineDiagnostic({
  code: "duplicate-item",
  severity: "error",
  describe: ({ item, key }: { item: string; key: string }) => ({
    message: `"${brief(item)}" stands twice in \`${key}\`.`,
    hint: "Remove one of them.",
  }),
});

export const unknownRoute = defineDiagnostic({
  code: "unknown-route",
  severity: "error",
  describe: ({ name, known, byOption }: Unknown & { byOption: boolean }) => {
    const usual = new Map(Object.entries({ approve: "pass", success: "pass", reject: "fail", failure: "fail" }));
    return {
      message: `"${brief(name)}" is not ${byOption ? "one of this question's options" : "a verdict"}.`,
      hint: suggest(byOption ? name : (usual.get(name) ?? name), known),
    };
  },
});

export const unknownTarget = defineDiagnostic({
  code: "unknown-target",
  severity: "error",
  describe: ({ name, known }: Unknown) => ({
    message: `There is no step "${brief(name)}" in this list to go to.`,
    hint:
      didYouMean(name, known) ??
      `A route stays within its own list: use ${either(known)}. To reach a step outside, put the route on the enclosing step.`,
  }),
});

export const forwardLimit = defineDiagnostic({
  code: "forward-limit",
  severity: "error",
  describe: ({ key, to }: { key: string; to: string }) => ({
    message: `\`${key}\` only limits a route that goes back, and "${brief(to)}" does not.`,
    hint: "Remove it, or name this step or an earlier one.",
  }),
});

export const nameClash = defineDiagnostic({
  code: "name-clash",
  severity: "error",
  describe: ({ name, other }: { name: string; other: string }) => ({
    message: `This runbook and the flow in ${other} are both called "${name}", so \`opc run ${name}\` could mean either.`,
    hint: "Rename one of the files.",
  }),
});

export const unitStandIn = defineDiagnostic({
  code: "unit-stand-in",
  severity: "warning",
  describe: ({ name, known, flow }: Unknown & { flow: string }) => ({
    message: `There is no flow "${brief(name)}", so "${flow}" runs in its place.`,
    hint: didYouMean(name, known) ?? `Define it in .opc/flows/${brief(name)}.yaml, or take it out of \`units\`.`,
  }),
});

export const nothingToSwitchOff = defineDiagnostic({
  code: "nothing-to-switch-off",
  severity: "warning",
  describe: ({ name, known }: Unknown) => ({
    message: `No pack or library policy in use has a rule "${brief(name)}" to switch off.`,
    hint: didYouMean(name, known) ?? "Remove this rule, or add the policy that it is meant for to `use`.",
  }),
});

export const unattachedExtension = defineDiagnostic({
  code: "unattached-extension",
  severity: "warning",
  describe: ({ name, known }: Unknown) => ({
    message: `No step has the tag "${brief(name)}", so this extension never runs.`,
    hint: didYouMean(name, known) ?? `Add \`tags: [${brief(name)}]\` to the steps that it is for.`,
  }),
});

export const unattachedChecks = defineDiagnostic({
  code: "unattached-checks",
  severity: "warning",
  describe: (_: object) => ({
    message: "No step that this extension attaches to is a check, so its `checks` never run.",
    hint: "Attach it to the tag of a `run`, `scan`, `assert`, `findings`, `review` or `gate` step as well.",
  }),
});

export const extendsCycle = defineDiagnostic({
  code: "extends-cycle",
  severity: "error",
  describe: ({ names }: { names: string[] }) => ({
    message: `The role "${names[0]}" extends itself${names.length > 1 ? `: ${[...names, names[0]].join(" > ")}` : ""}.`,
    hint:
      names.length > 1
        ? "Move what they share into a role that extends none of them."
        : "No pack and no library role has that name. Name another role, or remove `extends`.",
  }),
});
