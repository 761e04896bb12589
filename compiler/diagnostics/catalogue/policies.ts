import { defineDiagnostic } from "../diagnostic.ts";
import { brief } from "../wording.ts";

export const exampleDisagrees = defineDiagnostic({
  code: "example-disagrees",
  severity: "error",
  describe: (params: { rule: string; example: string; list: "match" | "ignore"; reading: string; key?: string }) => ({
    message: `The rule "${params.rule}" ${params.list === "match" ? "does not apply" : "applies"} to \`${brief(params.example)}\`, which is listed under \`${params.list}\`.`,
    hint: `It was read as ${params.reading}${params.key ? `, for which \`${params.key}\` does not hold` : ""}. ${params.list === "match" ? "Widen" : "Narrow"} the rule, or fix the example.`,
  }),
});

export const unworkableRule = defineDiagnostic({
  code: "unworkable-rule",
  severity: "error",
  describe: ({ rule, problem, hint }: { rule: string; problem: string; hint: string }) => ({
    message: `The rule "${rule}" ${problem}.`,
    hint: hint,
  }),
});

export const requiredGateInputs = defineDiagnostic({
  code: "required-gate-inputs",
  severity: "error",
  describe: ({ gate, input }: { gate: string; input: string }) => ({
    message: `A rule cannot require the gate "${gate}", because its input "${input}" has no default.`,
    hint: "Only a pass with default inputs is evidence. Give the input a `default`, or make it optional.",
  }),
});

export const hostCannotEnforce = defineDiagnostic({
  code: "host-cannot-enforce",
  severity: "warning",
  describe: ({ rule, hosts, lack, instead }: { rule: string; hosts: string[]; lack: string; instead: string }) => ({
    message: `${hosts.join(" and ")} cannot ${lack}, so the rule "${rule}" ${instead} there.`,
    hint: `If that will not do, change the rule, or leave ${hosts.length === 1 ? "that host" : "those hosts"} out of \`hosts\` in .opc/opc.yaml.`,
  }),
});
