/** A runbook in Markdown, which may have been written for OPC, as the keys of a runbook in YAML. */
import { noFrontMatter } from "../diagnostics/catalogue/files.ts";
import { type Diagnostic, hasErrors, type Report } from "../diagnostics/diagnostic.ts";
import { type Entry, entriesOf, get, isNull, itemsOf, type MapNode, type Node, textNode } from "./node.ts";
import { shapeOf } from "./schemas.ts";
import type { SourceText } from "./source-text.ts";
import { readYaml } from "./yaml.ts";

/** Marks a runbook whose units have OPC's names. */
export const OPC_KEY = "x-opc";

const FRONT_MATTER = /^(---[ \t]*\n(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
/** OPC requires both, and neither is a key of opc's. */
const OPC_MARKS = [/^version: *1\b/m, /^id:/m];
const TEXT_KEYS = ["title", "match", "tags", "units", "flow", "tier"];

/** The front matter's known keys, with the body as `guidance`. */
export function readMarkdownRunbook(source: SourceText, report: Report): Node | undefined {
  const [head, frontMatter = ""] = FRONT_MATTER.exec(source.text) ?? [];
  if (head === undefined) return void report(noFrontMatter(source.span(0, 0), {}));
  const isOpcs = OPC_MARKS.every((mark) => mark.test(frontMatter));
  const root = isOpcs ? readForOpc(source, frontMatter, report) : readYaml(source, report, frontMatter);
  if (root?.kind !== "map") return root;

  const { properties = {} } = shapeOf("runbook");
  for (const [key, { value }] of root.entries) {
    const unset = isNull(value) || (value.kind === "list" && value.items.length === 0);
    if (unset || !Object.hasOwn(properties, key)) root.entries.delete(key);
  }
  const body = source.text.slice(head.length).trim();
  const span = source.span(source.text.indexOf(body, head.length), body.length);
  const set = (key: string, text: string): unknown =>
    root.entries.set(key, { key: { value: key, span }, value: textNode(text, span) });
  if (body !== "") set("guidance", body);
  if (isOpcs) set(OPC_KEY, "true");
  return root;
}

/** As YAML, unless YAML fails or would misread it: OPC takes a backslash or a colon in a value as it stands. */
function readForOpc(source: SourceText, frontMatter: string, report: Report): Node | undefined {
  const diagnostics: Diagnostic[] = [];
  const root = readYaml(source, (found) => void diagnostics.push(found), frontMatter);
  const isMisread = (node: Node): boolean =>
    node.kind !== "scalar" || /\\/.test(node.escaped?.replace(/\\[\\"]/g, "") ?? "");
  const values = TEXT_KEYS.flatMap((key) => itemsOf(get(root, key)));
  if (hasErrors(diagnostics) || entriesOf(root).length === 0 || values.some(isMisread))
    return readLines(source, frontMatter);
  diagnostics.forEach(report);
  return root;
}

/** Each key starts a line, and has one value, a list in brackets, or lines that start with a dash. */
function readLines(source: SourceText, frontMatter: string): MapNode {
  const entries = new Map<string, Entry>();
  let items: Node[] | undefined;
  for (const { 0: line, index } of frontMatter.matchAll(/^.+$/gm)) {
    const [, lead = "", key] = /^(([\w-]+) *:\s*|\s*-\s+)/.exec(line) ?? [];
    // A comment stands apart from the value, since a single space and # may be part of it.
    const written = line
      .slice(lead.length)
      .replace(/(?:^|(?<=["'\]])\s+|\s{2,})#[^"']*$/, "")
      .trimEnd();
    const start = index + lead.length;
    if (key === undefined) {
      if (lead !== "") items?.push(valueAt(source, start, written));
      continue;
    }
    const isList = /^\[.*\]$/.test(written) && key !== "title";
    const inside = isList ? [...written.slice(1, -1).matchAll(/(?=[^\s,])(?:"[^"]*"|'[^']*'|[^,])+/g)] : [];
    items = inside.map((item) => valueAt(source, start + 1 + item.index, item[0].trimEnd()));
    const span = source.span(index, key.length);
    const value: Node = isList || written === "" ? { kind: "list", span, items } : valueAt(source, start, written);
    entries.set(key, { key: { value: key, span }, value });
  }
  return { kind: "map", span: source.span(0, 0), entries };
}

function valueAt(source: SourceText, start: number, written: string): Node {
  const span = source.span(start, written.length);
  const isQuoted = /^(["']).*\1$/.test(written);
  const node = textNode(isQuoted ? written.slice(1, -1) : written, span);
  return /^-?\d+$/.test(written) ? { ...node, value: Number(written) } : node;
}
