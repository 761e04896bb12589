/** The addresses in scenarios and eval cases that lead through a step, and the rules that apply during it. */
import { join } from "node:path";
import { withoutItems } from "#protocol/address.ts";
import { type Diagnostic, hasErrors, type Located, type Span } from "../../diagnostics/diagnostic.ts";
import { readValues } from "../../load/document.ts";
import { entriesOf, get, itemsOf, locatedListOf, type Node, textOf, toJson } from "../../load/node.ts";
import type { FileKind } from "../../load/schemas.ts";
import type { SourceRoot } from "../../load/source-root.ts";
import { SourceText } from "../../load/source-text.ts";
import type { Project } from "../../resolve/model.ts";
import { filesAt } from "../../store/files-at.ts";
import { flowCalled, follow, holdsAddress, listOfTarget } from "../addresses.ts";
import type { KeyPath } from "../cursor.ts";
import { type EditedProject, including } from "../edited-project.ts";
import { type Changes, namesBelow, realPath } from "../files.ts";
import { refusal } from "./refusal.ts";
import { type Renamed, stepsIn } from "./renamed.ts";

/** An id at some distance into a key or value. The span's `file` is a path. */
export interface Mention {
  span: Span;
  text: string;
  offset: number;
}

interface Address extends Located<string> {
  /** The ids that lead to its first. */
  outer: string[];
}

/** Beside the steps inside a step, these are addresses too. */
const ASKED_BESIDE = ["checkpoint", "strategist", "setup"];

/** Only files that hold one of the `words` are read. `changes` and `id` say how things stand before or after the rename. */
export function mentionsOf(
  project: EditedProject,
  renamed: Renamed,
  id: string,
  words: string[],
  changes?: Changes,
): Mention[] {
  const names = project.names(changes);
  const models = new Map<string, Project | undefined>();
  const modelFor = (root: Node): Project | undefined => {
    const name = textOf(get(root, "flow")) ?? "";
    const item = names.find("flow", name) ?? names.find("runbook", name);
    const vars = Object.fromEntries(entriesOf(get(root, "vars")).map(({ key, value }) => [key.value, toJson(value)]));
    const key = JSON.stringify([name, vars]);
    if (!models.has(key)) models.set(key, project.resolve({ ...including([item]), vars }, changes).project);
    return models.get(key);
  };

  return names.sourceRoots.filter(isEditable).flatMap((sourceRoot) =>
    filesOf(project, sourceRoot).flatMap(({ kind, path }) => {
      const label = sourceRoot.label(path);
      const { text = "" } = names.sources.read({ file: path, path }, () => {}) ?? {};
      if (!words.some((word) => text.includes(word))) return [];
      const root = readWhole(kind, path, text);
      if (!root) throw refusal(`${label} may name the step, but is not valid YAML. Mend it first.`);
      if (kind === "policy") return rulesDuring(root, renamed.flow, id);

      const addresses = addressesIn(kind, root, []).filter(({ value }) => withoutItems(value).split("/").includes(id));
      if (addresses.length === 0) return [];
      const model = modelFor(root);
      const flow = model && flowCalled(model, textOf(get(root, "flow")));
      if (!model || !flow)
        throw refusal(`${label} names a step "${id}", but no flow that exists. Correct its \`flow\` first.`);
      const steps = stepsIn(model, renamed);
      return addresses.flatMap(({ value, span, outer }) => {
        const ids = value.split("/");
        const { parts } = follow(model, flow, [...outer, ...ids]);
        const last = parts.at(-1)?.step;
        if (last?.kind === "broken" && [...outer, ...ids].slice(parts.length).includes(id)) {
          throw refusal(
            `${label} leads through the step "${last.id}", which has a mistake. Run \`opc test\` to see it.`,
          );
        }
        return ids.flatMap((_, index) => {
          const [around, part] = [parts[outer.length + index - 1]?.step, parts[outer.length + index]?.step];
          if (!part || !steps.has(part)) return [];
          if (around && ASKED_BESIDE.includes(id) && (id !== "setup" || around.isolate?.value === "worktree")) {
            throw refusal(
              `In ${label}, "${value}" could also mean the ${id} of "${around.id}". Rename the step by hand.`,
            );
          }
          return { span, text: value, offset: ids.slice(0, index).reduce((sum, each) => sum + each.length + 1, 0) };
        });
      });
    }),
  );
}

export function isEditable({ origin, folder }: SourceRoot): boolean {
  return origin !== "library" && !/[\\/]node_modules[\\/]/.test(realPath(folder));
}

function filesOf(project: EditedProject, sourceRoot: SourceRoot): { kind: FileKind; path: string }[] {
  const { folder } = sourceRoot;
  const under = (kind: FileKind, name: string): { kind: FileKind; path: string }[] => {
    const unsaved = project.files.held.flatMap(({ path }) => namesBelow(join(folder, name), path)?.join("/") ?? []);
    const all = new Set([...filesAt(folder, name), ...unsaved.map((path) => `${name}/${path}`)]);
    return [...all].filter((path) => /\.ya?ml$/i.test(path)).map((path) => ({ kind, path: join(folder, path) }));
  };
  return [...under("scenario", "tests"), ...under("eval", "evals"), ...under("policy", "policies")];
}

function readWhole(kind: FileKind, path: string, text: string): Node | undefined {
  const diagnostics: Diagnostic[] = [];
  const root = readValues(kind, new SourceText(path, text), (found) => void diagnostics.push(found));
  return hasErrors(diagnostics) ? undefined : root;
}

function rulesDuring(policy: Node, flow: string, id: string): Mention[] {
  return itemsOf(get(policy, "rules"))
    .flatMap((rule) => locatedListOf(get(rule, "during")))
    .filter(({ value }) => value === `${flow}/${id}`)
    .map(({ value, span }) => ({ span, text: value, offset: flow.length + 1 }));
}

function addressesIn(kind: FileKind, node: Node, path: KeyPath): Address[] {
  if (node.kind === "list") return node.items.flatMap((item, index) => addressesIn(kind, item, [...path, index]));
  if (node.kind === "scalar") {
    const outer = holdsAddress(kind, path, false) ? [] : listOfTarget(kind, path);
    return outer ? [{ value: node.text, span: node.span, outer }] : [];
  }
  return entriesOf(node).flatMap(({ key, value }) => [
    ...(holdsAddress(kind, path, true) ? [{ ...key, outer: [] }] : []),
    ...addressesIn(kind, value, [...path, key.value]),
  ]);
}
