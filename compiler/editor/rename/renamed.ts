/** The step that is being renamed, in a form that holds before and after, and in each project that has its flow. */
import type { Span } from "../../diagnostics/diagnostic.ts";
import { get, itemsOf, type Node, type ScalarNode, scalarOf } from "../../load/node.ts";
import type { Item } from "../../load/source-root.ts";
import { SourceText } from "../../load/source-text.ts";
import { readYaml } from "../../load/yaml.ts";
import type { Project, Step } from "../../resolve/model.ts";
import { allSteps } from "../../resolve/walk.ts";
import { refusal } from "./refusal.ts";

export interface Renamed {
  /** The name of its flow, and the path of that file. */
  flow: string;
  path: string;
  id: ScalarNode;
  /** Its place among all the steps of the flow. An alias gives it more than one. */
  positions: number[];
}

export function renamedAt(project: Project, item: Item, text: string, { line, column }: Span): Renamed {
  const root = readYaml(new SourceText(item.file, text), () => {});
  const ids = new Map(
    stepNodes(root).map((node) => [`${node.span.line}:${node.span.column}`, scalarOf(get(node, "id"))]),
  );
  const id = ids.get(`${line}:${column}`);
  if (!id) throw refusal("This step has no `id`, so its name comes from its position. Give it an `id` first.");
  const positions = allSteps(project.flows.get(item.name)?.steps ?? []).flatMap(({ span }, position) =>
    ids.get(`${span.line}:${span.column}`) === id ? [position] : [],
  );
  return { flow: item.name, path: item.path, id, positions };
}

export function stepsIn({ flows }: Project, { flow, positions }: Renamed): Set<Step> {
  return new Set(allSteps(flows.get(flow)?.steps ?? []).filter((_, position) => positions.includes(position)));
}

function stepNodes(owner: Node | undefined): Node[] {
  const steps = ["steps", "parallel", "finally"].flatMap((key) => itemsOf(get(owner, key)));
  return steps.flatMap((step) => [step, ...stepNodes(step)]);
}
