/** One source file, from disk to values of the right shape. */

import { MAX_FLOW_STEPS, MAX_STEP_DEPTH } from "#protocol/limits.ts";
import { emptyFile, stepsTooDeep, tooManySteps } from "../diagnostics/catalogue/files.ts";
import type { Report } from "../diagnostics/diagnostic.ts";
import { readMarkdownRole } from "./markdown-role.ts";
import { readMarkdownRunbook } from "./markdown-runbook.ts";
import { get, isNull, itemsOf, type MapNode, type Node } from "./node.ts";
import type { FileKind } from "./schemas.ts";
import { checkShape } from "./shape.ts";
import type { SourceText } from "./source-text.ts";
import type { FileRef, Sources } from "./sources.ts";
import { readYaml } from "./yaml.ts";

export function isMarkdown({ file }: Pick<FileRef, "file">): boolean {
  return /\.md$/i.test(file);
}

/** Undefined when nothing of it can be used. Otherwise its faults are marked in its nodes. */
export function loadDocument(kind: FileKind, ref: FileRef, sources: Sources, report: Report): MapNode | undefined {
  const source = sources.read(ref, report);
  const root = source && readValues(kind, source, report);
  if (!source || !root) return undefined;
  if (isNull(root)) return void report(emptyFile(source.span(0, 0), { kind }));
  if (kind === "flow" && !withinStepLimits(root, report)) return undefined;
  checkShape(kind, root, report);
  return root.kind === "map" ? root : undefined;
}

/** A file's values, with no check of their shape. */
export function readValues(kind: FileKind, source: SourceText, report: Report): Node | undefined {
  if (!isMarkdown(source)) return readYaml(source, report);
  return kind === "role" ? readMarkdownRole(source, report) : readMarkdownRunbook(source, report);
}

function withinStepLimits(flow: Node, report: Report): boolean {
  let total = 0;
  const fits = (owner: Node, depth: number): boolean =>
    [...itemsOf(get(owner, "steps")), ...itemsOf(get(owner, "parallel"))].every((step) => {
      total += 1;
      if (total > MAX_FLOW_STEPS) report(tooManySteps(step.span, {}));
      else if (depth > MAX_STEP_DEPTH) report(stepsTooDeep(step.span, {}));
      else return fits(step, depth + 1);
      return false;
    });
  return fits(flow, 1);
}
