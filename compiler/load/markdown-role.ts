/** A role in Markdown, such as a subagent file of Claude Code or a role file of OPC, as the keys of a role in YAML. */
import { unclosedFrontMatter } from "../diagnostics/catalogue/files.ts";
import type { Report, Span } from "../diagnostics/diagnostic.ts";
import { type FrontMatter, findFrontMatter } from "./front-matter.ts";
import { type Entry, fromJson, get, itemsOf, type MapNode, type Node, textNode, textOf, textsOf } from "./node.ts";
import type { SourceText } from "./source-text.ts";
import { readYaml } from "./yaml.ts";

const OWN_KEYS = ["description", "extends", "access", "avoid", "model", "effort", "turns", "mandatory"];
const FOREIGN_KEYS = ["name", "tools", "disallowedTools", "permissionMode", "maxTurns", "tags"];

/** What a file that was not written for opc says about editing: its tools do, or nothing forbids it. */
export const EDITS_KEY = "x-edits";
export type Edits = "listed" | "allowed";

const EDIT_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit"];
/** `access` and `shell` decide these. Listed as further tools, they would be allowed without limit. */
const GOVERNED_TOOLS = [...EDIT_TOOLS, "Read", "Grep", "Glob", "LS", "Bash"];
/** An agent that started others would escape the limit on agent calls. */
const SPAWNING_TOOL = /^(Task|Agent|Workflow)(\(|$)/;
const MOST_CASES = 5;

export function readMarkdownRole(source: SourceText, report: Report): Node | undefined {
  const frontMatter = findFrontMatter(source.text);
  if (frontMatter === "unclosed") return void report(unclosedFrontMatter(source.span(source.text.indexOf("-"), 3), {}));
  const stated = frontMatter ? readKeys(source, frontMatter) : new Map<string, Entry>();
  const start = source.span(0, 0);
  const root: MapNode = {
    kind: "map",
    span: start,
    entries: new Map([...stated].filter(([key]) => OWN_KEYS.includes(key))),
  };
  const set = (key: string, value: Node): unknown =>
    root.entries.set(key, { key: { value: key, span: value.span }, value });
  const given = (key: string): Node | undefined => stated.get(key)?.value;

  const bodyStart = frontMatter?.bodyStart ?? 0;
  const body = source.text.slice(bodyStart).trim();
  if (body !== "" || !given("extends")) {
    set("instructions", textNode(withVerdictsAsFindings(body), source.span(source.text.indexOf(body, bodyStart), 0)));
  }
  const description = withoutExamples(textOf(given("description")) ?? (given("extends") ? "" : summaryOf(body)));
  if (description) set("description", textNode(description, start));

  const turns = given("turns") ?? given("maxTurns");
  if (turns) set("turns", turns);
  const tools = toolsIn(given("tools"));
  const forbidden = toolsIn(given("disallowedTools"));
  const further = tools.filter((tool) => isFurtherTool(tool) && !forbidden.includes(tool));
  if (given("tools")) set("tools", fromJson(further, start));

  const onlyPlans = textOf(given("permissionMode")) === "plan" || forbidden.some((tool) => EDIT_TOOLS.includes(tool));
  const listsEditing = tools.some((tool) => EDIT_TOOLS.includes(tool.replace(/\(.*/s, "")));
  // A subagent that lists no tools has them all, and OPC tags the roles that build.
  const hasAllTools = given("tools") ? tools.includes("*") : given("name") !== undefined;
  const builds = textsOf(given("tags")).includes("build");
  if (!onlyPlans && listsEditing) set(EDITS_KEY, textNode("listed", start));
  else if (!onlyPlans && (hasAllTools || builds)) set(EDITS_KEY, textNode("allowed", start));
  return root;
}

/**
 * The keys that mean something here, without the empty ones. Hosts take front matter that is not YAML, such as a
 * description with colons, so each key is read by itself, and a value that YAML cannot read is text.
 */
function readKeys(source: SourceText, frontMatter: FrontMatter): Map<string, Entry> {
  const known = [...OWN_KEYS, ...FOREIGN_KEYS];
  const whole = readPart(source, frontMatter.start, frontMatter.end);
  const entries = whole?.kind === "map" ? whole.entries : readLineByLine(source, frontMatter, known);
  const isEmpty = (key: string, value: Node): boolean =>
    itemsOf(value).length === 0 && !(key === "tools" && value.kind === "list");
  return new Map([...entries].filter(([key, { value }]) => known.includes(key) && !isEmpty(key, value)));
}

function readLineByLine(source: SourceText, { start, end }: FrontMatter, known: string[]): Map<string, Entry> {
  const lines = [...source.text.slice(start, end).matchAll(/^([\w-]+)[ \t]*:[ \t]*/gm)];
  // Of two lines with one key the later counts, since the earlier may be part of an example in the description.
  const places = new Map(lines.map((line, index) => [line[1] ?? "", { line, next: lines[index + 1] }]));
  const entries = new Map<string, Entry>();
  for (const [key, { line, next }] of places) {
    if (!known.includes(key)) continue;
    const from = start + line.index;
    const to = next ? start + next.index : end;
    const text = source.text.slice(from + line[0].length, to).trim();
    const span: Span = source.span(from + line[0].length, text.length);
    const read = get(readPart(source, from, to), key);
    const value = read && (key !== "description" || read.kind === "scalar") ? read : textNode(text, span);
    entries.set(key, { key: { value: key, span: source.span(from, key.length) }, value });
  }
  return entries;
}

/** The YAML between two offsets, with its places in the whole text. Undefined if it has an error. */
function readPart(source: SourceText, from: number, to: number): Node | undefined {
  let failed = false;
  const text = source.text.slice(0, from).replace(/[^\n]/g, " ") + source.text.slice(from, to);
  const node = readYaml(source, ({ severity }) => (failed ||= severity === "error"), text);
  return failed ? undefined : node;
}

/** From a list, or from text such as `Read, Bash(git diff:*)`. */
function toolsIn(node: Node | undefined): string[] {
  return textsOf(node).flatMap((text) => text.match(/[^\s,()]+(?:\([^()]*\))?/g) ?? []);
}

/** Such files also list programs and servers, which are no tool's name. */
function isFurtherTool(tool: string): boolean {
  return /^(?:[A-Z]|mcp__)/.test(tool) && !GOVERNED_TOOLS.includes(tool) && !SPAWNING_TOOL.test(tool);
}

/** The examples tell a chat when to pick a subagent, and run to pages. */
function withoutExamples(description: string): string {
  const [opening = ""] = description.split(/\bExamples?:|<example>|\\n/);
  return opening.replace(/\s+/g, " ").trim();
}

/** OPC's roles may be told to end in a verdict, which would count for nothing here. */
function withVerdictsAsFindings(body: string): string {
  if (!/\bVERDICT:|🔴|🟡/u.test(body)) return body;
  return `${body}

When you review, give no verdict line and no coloured marks. Report each point as a finding: critical for 🔴 or whatever would fail the work, warning for 🟡 or whatever would send it back, and suggestion for 🔵.`;
}

/** An agent picks reviewers by their descriptions, and OPC's roles have a section for that. */
function summaryOf(body: string): string {
  const [, section = ""] = /^## When to Include\s*\n(.*?)(?=^#|^\W*Skip|(?![\s\S]))/ims.exec(body) ?? [];
  const cases = Array.from(section.matchAll(/^- +(.+?)\.?$/gm), ([, text]) => text).slice(0, MOST_CASES);
  return cases.length === 0 ? firstParagraph(body) : `${firstParagraph(body)} Include for: ${cases.join("; ")}.`;
}

function firstParagraph(body: string): string {
  const [paragraph = ""] = body
    .replace(/^#.*$/gm, "")
    .trim()
    .split(/\n\s*\n/);
  return paragraph.length > 300 ? (paragraph.split(/(?<=[.!?])\s|\n/)[0] ?? "") : paragraph;
}
