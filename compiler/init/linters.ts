/**
 * Keeps a project's linters and formatters off what opc generates. Most tools need nothing: the committed files have
 * names that they pass by, and git ignores the rest. These few look at ignored files too, or at the sources' style.
 */

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type ParseError, parse } from "jsonc-parser";
import { isRecord, type JsonObject } from "#protocol/json.ts";
import { ifPossible } from "#system/errors.ts";
import { namesIn, readText } from "#system/files.ts";
import { withIgnoreBlock } from "../install/ignore-block.ts";
import { JsonText } from "../install/json-text.ts";
import { jsonIndentOf } from "./json-style.ts";

/** Generated JavaScript and JSON. A script, of which each run keeps a copy, has a `return` that no linter parses. */
const CODE = [".opc/dist/**", ".opc/runs/**", ".claude/workflows/opc-*", ".opencode/plugins/opc-*"];
/** With a wildcard for the host's folder, so that it also holds for a host that is added later. */
const GENERATED = [
  "/.opc/dist/",
  "/.opc/runs/",
  "/.*/agents/opc-*",
  "/.*/skills/opc/flows.md",
  "/.claude/workflows/opc-*",
  "/.opencode/plugins/opc-*",
];

/** Biome would also take the front matter of a skill for prose, and change its meaning. */
const BIOME_GLOBS = [".opc/**", ".*/*/opc-*", ".*/skills/opc/**"];

/** Where a project names its tools, if they have no settings file of their own. */
const TOOL_LISTS = ["package.json", ".pre-commit-config.yaml", ".lintstagedrc", ".lintstagedrc.json"];

interface ToolSigns {
  root: string;
  /** What the root folder holds. */
  names: string[];
  /** The text of the files that name the project's tools. */
  toolList: string;
}

interface Linter {
  tool: string;
  /** The file to edit, if the project needs that. */
  file(signs: ToolSigns): string | undefined;
  /** The new text, or undefined if the file is beyond editing. */
  edit(text: string, name: string, signs: ToolSigns): Promise<string | undefined> | string | undefined;
}

function uses(tool: string, { names, toolList }: ToolSigns): boolean {
  return names.some((name) => name.replace(/^\./, "").startsWith(tool)) || new RegExp(`\\b${tool}\\b`).test(toolList);
}

/**
 * The sources are ignored too, as they cannot be in every project's style. They are formatted instead where that would
 * do harm: oxfmt fails when all the files that it is given are ignored, and a line in .gitignore would drop them.
 */
function formatter(tool: string, program: string, options: string[]): Linter {
  const file = (signs: ToolSigns): string | undefined => {
    if (!uses(program, signs)) return undefined;
    const named = new RegExp(`\\b${program}\\b[^\\n&|;]*--ignore-path[ =](?:\\./)?([\\w.-]+)(?![\\w./-])`).exec(
      signs.toolList,
    );
    return named?.[1] ?? ".prettierignore";
  };
  const edit = (text: string, name: string, { root }: ToolSigns): string => {
    const format = (): boolean => {
      const how = { cwd: root, stdio: "ignore", timeout: 30_000 } as const;
      return spawnSync(join(root, "node_modules/.bin", program), [...options, ".opc"], how).status === 0;
    };
    const isFormatted = (program === "oxfmt" || name === ".gitignore") && format();
    const rules =
      isFormatted || name === ".gitignore"
        ? GENERATED
        : ["/.opc/", ...GENERATED.filter((rule) => !rule.startsWith("/.opc/"))];
    return withIgnoreBlock(text, "its own files", `${rules.join("\n")}\n`);
  };
  return { tool, file, edit };
}

const LINTERS: Linter[] = [
  {
    tool: "ESLint",
    // With an .eslintrc it passes over hidden folders by itself.
    file: ({ names }) => names.find((name) => /^eslint\.config\.[cm]?[jt]s$/.test(name)),
    edit: async (text, name, { root }) =>
      (await import("./eslint-config.ts")).withEslintIgnores(name, text, CODE, jsonIndentOf(root)),
  },
  formatter("oxfmt", "oxfmt", []),
  formatter("Prettier", "prettier", ["--write"]),
  {
    tool: "Biome",
    file: ({ names, toolList }) =>
      names.find((name) => /^\.?biome\.jsonc?$/.test(name)) ??
      (toolList.includes('"@biomejs/biome"') ? "biome.json" : undefined),
    edit: (text, _, { toolList }) => withBiomeOverride(text, toolList),
  },
];

export interface LinterEdit {
  tool: string;
  file: string;
  /** Present when opc could not make the edit. */
  advice?: string;
}

export function describeLinterEdit({ tool, file, advice }: LinterEdit): string {
  if (advice) return `Could not add to ${file}, and ${tool} will fail on generated files until you ${advice}.`;
  return `Added opc's files to what ${tool} ignores, in ${file}.`;
}

/** Edits the settings of the tools that the project uses, and says which. `sources` are the YAML files that init wrote. */
export async function excludeFromLinters(root: string, sources: string[]): Promise<LinterEdit[]> {
  const toolList = TOOL_LISTS.map((name) => ifPossible(() => readText(join(root, name))) ?? "").join("\n");
  const signs = { root, names: namesIn(root), toolList };
  for (const source of uses("yamllint", signs) ? sources : []) {
    writeFileSync(join(root, source), `# yamllint disable-file\n${readText(join(root, source))}`);
  }
  const edits: LinterEdit[] = [];
  for (const { tool, file: fileOf, edit } of LINTERS) {
    const file = fileOf(signs);
    if (file === undefined) continue;
    const path = join(root, file);
    // Latin-1 gives every byte back as it was, whatever the encoding.
    const bytes = existsSync(path) ? readFileSync(path, "latin1") : "";
    const mark = bytes.startsWith("\xEF\xBB\xBF") ? bytes.slice(0, 3) : "";
    const text = bytes.slice(mark.length);
    if (text.includes("/opc-*")) continue;
    const edited = await edit(text, file, signs);
    if (edited !== undefined) writeFileSync(path, mark + edited, "latin1");
    edits.push({ tool, file, advice: edited === undefined ? `have it ignore ${CODE.join(" and ")}` : undefined });
  }
  return edits;
}

/** An override adds to whatever the settings extend, where a list of files would replace the inherited one. */
function withBiomeOverride(text: string, toolList: string): string | undefined {
  const json = new JsonText(text.trim() === "" ? "{}\n" : text, "\t");
  const errors: ParseError[] = [];
  const settings: unknown = parse(json.text, errors, { allowTrailingComma: true });
  if (errors.length > 0 || !isRecord(settings) || !Array.isArray(settings.overrides ?? [])) return undefined;

  const isVersion1 = /"@biomejs\/biome":\s*"\D*1\./.test(toolList) || /\/schemas\/1\./.test(String(settings.$schema));
  const off = { enabled: false };
  const override: JsonObject = isVersion1
    ? { include: BIOME_GLOBS, formatter: off, linter: off, organizeImports: off }
    : { includes: BIOME_GLOBS, formatter: off, linter: off, assist: off };
  if (settings.overrides) json.append(["overrides"], override);
  else json.append([], [override], "overrides");
  // Biome puts a short list on one line.
  const list = /\[\s*"\.opc\/\*\*",\s*"\.\*[^\]]*\]/;
  return json.text.replace(list, JSON.stringify(BIOME_GLOBS).replaceAll(",", ", "));
}
