/** docs/diagnostics.md: each code of the catalogue, with its case's files and what `opc check` prints for them. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { CASES, catalogue, EXPECTED, SETUP } from "./cases.ts";

/** By the catalogue's file, in the order in which the compiler gets to them. */
const HEADINGS = {
  files: "Files",
  yaml: "YAML",
  shape: "Keys, values and types",
  names: "Names",
  inserts: "Inserts, vars and commands",
  commands: "Shell commands",
  services: "Services",
  fleet: "The fleet",
  paths: "Paths",
  expressions: "Expressions",
  "control-flow": "Routes, roles and concurrency",
  policies: "Policies",
  output: "What is built",
};

const OPENING = `# Diagnostics

<!-- Generated from test/compiler/diagnostics/cases by \`npx vitest run test/compiler/diagnostics --update\`. -->

\`opc check\` and \`opc build\` report every mistake in one pass. An error stops the build, with exit code 2; a warning does
not. Each has a stable code, and \`--json\` gives them as \`{ code, severity, file, line, column, message, hint }\`.

The examples assume a \`write\` role named \`coder\`, and \`read\` roles named \`reader\` and \`thinker\`.
[language.md](language.md) is the reference.`;

const fenced = (language, text) => `\`\`\`${language}\n${text.trimEnd()}\n\`\`\``;

function filesOf(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && ![EXPECTED, SETUP].includes(entry.name))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .sort();
}

function entry({ code }) {
  const folder = join(CASES, code);
  const read = (name) => readFileSync(join(folder, name), "utf8");
  const files = existsSync(join(folder, SETUP)) ? [] : filesOf(folder);
  const sources = files.map((name) =>
    name.endsWith(".md")
      ? `\`.opc/${name}\`:\n\n${fenced("markdown", read(name))}`
      : fenced("yaml", `# .opc/${name}\n${read(name)}`),
  );
  return [`### ${code}`, ...sources, fenced("text", read(EXPECTED))];
}

export function diagnosticsPage() {
  const groups = [...new Set([...Object.keys(HEADINGS), ...catalogue.map(({ group }) => group)])].map((name) => ({
    heading: HEADINGS[name] ?? name,
    kinds: catalogue.filter(({ group }) => group === name).sort((a, b) => (a.code < b.code ? -1 : 1)),
  }));
  const links = (kinds, wanted) =>
    kinds.flatMap(({ code, severity }) => (severity === wanted ? `[${code}](#${code})` : [])).join(", ");
  const index = [
    "| About | Errors | Warnings |",
    "| --- | --- | --- |",
    ...groups.map(({ heading, kinds }) => `| ${heading} | ${links(kinds, "error")} | ${links(kinds, "warning")} |`),
  ];
  const sections = groups.flatMap(({ heading, kinds }) => [`## ${heading}`, ...kinds.flatMap(entry)]);
  return `${[OPENING, index.join("\n"), ...sections].join("\n\n")}\n`;
}
