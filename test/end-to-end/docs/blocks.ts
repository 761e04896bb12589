/**
 * The YAML blocks of a page, each as a file of a project.
 *
 * - A block whose first line is `# PATH.yaml` is that file, and the page's other blocks can refer to it.
 * - Any other block is known by its keys. A bare list is the steps of a flow that has a `task` input.
 * - A block marked `yaml fails=CODE` must give that diagnostic. One marked `yaml other` is no file of opc's.
 * - A `markdown` block is a runbook if it starts with front matter.
 */
import { parseDocument } from "yaml";

const FENCED = /^( *)```(ya?ml|markdown)\b(.*)\n([\s\S]*?)^\1```$/gm;
const FOLDER_BY_KEY = {
  attach: "extensions",
  steps: "flows",
  checks: "gates",
  rules: "policies",
  instructions: "roles",
  answers: "tests",
  expect: "tests",
  units: "runbooks",
  flow: "runbooks",
};

export function blocksOf(page) {
  return [...page.matchAll(FENCED)].flatMap(({ 1: margin, 2: language, 3: marks, 4: indented, index }) => {
    const text = indented.replace(new RegExp(`^${margin}`, "gm"), "");
    const line = page.slice(0, index).split("\n").length;
    const fails = /\bfails=(\S+)/.exec(marks)?.[1];
    if (language === "markdown")
      return text.startsWith("---\n") ? { line, path: ".opc/runbooks/example.md", text } : [];
    if (/\bother\b/.test(marks)) return [];
    const path = /^# (\S+\.ya?ml)\n/.exec(text)?.[1];
    return { line, fails, shared: path !== undefined && !fails, ...(path ? { path, text } : asFile(text)) };
  });
}

function asFile(text) {
  if (/^(#.*\n)*- /.test(text))
    return { path: ".opc/flows/example.yaml", text: `inputs: { task: string }\nsteps:\n${text}` };
  const document = parseDocument(text);
  const [, folder] = Object.entries(FOLDER_BY_KEY).find(([key]) => document.has(key)) ?? [];
  if (folder) return { path: `.opc/${folder}/example.yaml`, text };
  return { path: ".opc/opc.yaml", text: document.has("version") ? text : `version: 1\n${text}` };
}

/** A block with the files that the page names. Of several versions of one, the reader last saw the nearest above. */
export function filesAround(block, blocks) {
  const shared = blocks.filter(({ shared }) => shared);
  const [above, below] = [
    shared.filter(({ line }) => line < block.line),
    shared.filter(({ line }) => line > block.line),
  ];
  return Object.fromEntries([...below.reverse(), ...above, block].map(({ path, text }) => [path, text]));
}
