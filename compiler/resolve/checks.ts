import type { Severity } from "#protocol/findings.ts";
import { isScanName, SCANS } from "#protocol/scans.ts";
import { checkLeftOut, emptyVar } from "../diagnostics/catalogue/inserts.ts";
import { duplicateItem, unknownScan } from "../diagnostics/catalogue/names.ts";
import { conflictingKeys, misplacedKey } from "../diagnostics/catalogue/shape.ts";
import type { Located } from "../diagnostics/diagnostic.ts";
import { choiceOf, get, hasFlaw, isTrue, itemsOf, keySpan, locatedOf, type Node } from "../load/node.ts";
import { CHECKS, type CheckKind, kindsOf } from "../load/step-kinds.ts";
import { commandOf, retryOf } from "./commands.ts";
import { constantList, firstVarIn, isVar, reference, throughVar, viaOf } from "./constants.ts";
import type { Context, FileScope } from "./context.ts";
import { expectationsOf } from "./expectations.ts";
import { Ids, withoutRepeats } from "./ids.ts";
import { bareExpression, onlyExpression, splitInserts } from "./inserts.ts";
import { checkKind } from "./kinds.ts";
import { listOf } from "./lists.ts";
import type { Check, GateBody, Reviewers, Warnings } from "./model.ts";
import { modelChoiceOf } from "./models.ts";
import { patternOptionsOf } from "./pattern-scan.ts";
import { fieldsOf } from "./types.ts";
import { entriesIn, promptOf, textValue } from "./values.ts";

export function gateBodyOf(scope: FileScope, node: Node): GateBody {
  return {
    checks: checksOf(scope, node.kind === "list" ? node : get(node, "checks")),
    warnings: choiceOf<Warnings>(get(node, "warnings")) ?? "iterate",
    security: isTrue(get(node, "security")),
  };
}

export function checksOf(scope: FileScope, list: Node | undefined): Check[] {
  const { context, item } = scope;
  const ids = new Ids(context, "check");
  const stated = itemsOf(list).map((node) => ({ node, id: ids.claim(node) }));
  const optional: Check[] = [];
  const checks = stated.flatMap(({ node, id: given }, index): Check | [] => {
    const id = given ?? ids.makeUp(`${kindsOf(CHECKS, node)[0] ?? "check"}-${index + 1}`);
    const check = context.unlessFaulty(() => {
      if (hasFlaw(node)) context.fault();
      const kind = checkKind(context, CHECKS, node);
      const condition = bareExpression(context, get(node, "if"));
      const found = kind && checkOf(scope, kind, node, id);
      return found && { ...found, if: condition };
    });
    if (check?.kind === "left-out") {
      // Its author has said that the var is optional, so there is nothing to warn of.
      if (check.if?.source.replaceAll(" ", "") === `vars.${check.variable}!=''`) {
        optional.push({ ...check, if: undefined });
        return [];
      }
      const what = `the check "${id}" of the ${item.kind} "${item.name}"`;
      context.report(checkLeftOut(get(node, "run")?.span ?? node.span, { name: check.variable, what }));
    }
    return check ?? { kind: "broken", id, span: node.span };
  });
  // A named gate leaves evidence, so one with nothing left to check must not pass.
  return checks.length === 0 && item.kind === "gate" ? optional : checks;
}

/** A check without its `if`. */
export function checkOf(scope: FileScope, kind: CheckKind, node: Node, id: string): Check | undefined {
  const { context } = scope;
  const globs = constantList(context, get(node, "paths"));
  const isOwn = ({ value, span }: Located<string>): boolean => /^[^!]/.test(value) && span.file.startsWith(".opc/");
  context.sources.globs.push(...globs.filter(isOwn));
  const paths = globs.map(({ value }) => value);
  const severity = choiceOf<Severity>(get(node, "severity"));
  const common = { id, span: node.span, paths: paths.length > 0 ? paths : undefined, severity };
  const subject = get(node, kind);
  if (!subject || subject.kind === "broken") return context.fault();

  switch (kind) {
    case "run": {
      const output = get(node, "output") && fieldsOf(context, get(node, "output"));
      if (output && get(node, "format")) {
        const hint = "Keep one of them. What the command prints is either findings or its `output`.";
        const params = { subject: "A command", first: "format", second: "output", hint };
        context.fault(conflictingKeys(keySpan(node, "output"), params));
      }
      const command = commandOf(context, node);
      if (!command) return undefined;
      if ("variable" in command) return { ...common, kind: "left-out", variable: command.variable };
      const retry = retryOf(context, get(node, "retry"));
      const reuse = isTrue(get(node, "reuse")) || undefined;
      const idempotent = isTrue(get(node, "idempotent")) || undefined;
      return { ...common, kind, command, format: choiceOf(get(node, "format")), output, retry, reuse, idempotent };
    }
    case "scan": {
      const scan = locatedOf(subject);
      const given = scan?.value === "pattern" ? patternOptionsOf(context, node) : entriesIn(context, get(node, "with"));
      if (scan && !isScanName(scan.value)) {
        context.report(unknownScan(scan.span, { name: scan.value, known: Object.keys(SCANS) }));
      }
      return scan && { ...common, kind, scan, with: given };
    }
    case "assert": {
      const that = bareExpression(context, subject);
      const message = textValue(context, get(node, "message"));
      return that && { ...common, kind, that, message };
    }
    case "findings": {
      const findings = listOf(context, subject);
      return findings && { ...common, kind, findings };
    }
    case "review": {
      const output = get(node, "output") && fieldsOf(context, get(node, "output"));
      const expect = get(node, "expect") && expectationsOf(context, get(node, "expect"));
      const prompt = promptOf(scope, get(node, "prompt"));
      const via = viaOf(context, get(node, "via"));
      const reviewers = reviewersOf(context, subject);
      const modelChoice = modelChoiceOf(context, node);
      return reviewers && { ...common, kind, reviewers, output, expect, prompt, via, modelChoice };
    }
    case "gate": {
      if (subject.kind !== "scalar" && get(node, "with")) {
        const hint = "Remove it. The checks can read the names around them.";
        context.fault(misplacedKey(keySpan(node, "with"), { key: "with", owner: "a gate written in place", hint }));
      }
      const given = entriesIn(context, get(node, "with"));
      const gate = subject.kind === "scalar" ? reference(context, "gate", subject) : gateBodyOf(scope, subject);
      return gate && { ...common, kind, gate, with: given };
    }
  }
}

function reviewersOf(context: Context, node: Node): Reviewers | undefined {
  if (node.kind === "scalar") {
    const only = onlyExpression(splitInserts(context, node));
    if (only && !isVar(only)) return { kind: "chosen", roles: only };
    if (throughVar(context, node).kind !== "list") {
      const role = reference(context, "role", node);
      return role && { kind: "one", role };
    }
  }
  const named = context.unlessFaulty(() => constantList(context, node));
  if (!named || hasFlaw(node)) return context.fault();
  if (named.length === 0) {
    const name = firstVarIn(context, node);
    return context.fault(emptyVar(node.span, { name: name ?? "", lack: "nobody would review" }));
  }
  const roles = withoutRepeats(named, ({ value, span }) => {
    // A var may well repeat a reviewer that stands beside it.
    const isLiteral = (item: Node): boolean => locatedOf(item)?.value === value;
    if (itemsOf(node).filter(isLiteral).length > 1) context.report(duplicateItem(span, { item: value, key: "review" }));
  });
  for (const role of roles) context.need("role", role);
  return { kind: "list", roles };
}
