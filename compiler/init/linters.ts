/** Linters and formatters that read every file would also judge what opc generates, and so fail the first `verify`. */

import { join } from "node:path";
import { namesIn, readTextIfPresent } from "#system/files.ts";
import { SHARED_FOLDERS } from "#workspace/git/own-files.ts";

const list = (pattern: (folder: string) => string): string =>
  SHARED_FOLDERS.map((folder) => JSON.stringify(pattern(folder))).join(", ");

const LINTERS = [
  {
    tool: "ESLint",
    // With an .eslintrc it passes over hidden folders by itself.
    settings: /^eslint\.config\./,
    advice: `in eslint.config.*, add { ignores: [${list((folder) => `${folder}/`)}] }`,
  },
  {
    tool: "Prettier",
    settings: /^(\.prettier(rc|ignore)|prettier\.config\.)/,
    dependency: "prettier",
    advice: `in .prettierignore, add the lines ${SHARED_FOLDERS.map((folder) => `${folder}/`).join(" ")}`,
  },
  {
    tool: "Biome",
    settings: /^biome\.jsonc?$/,
    dependency: "@biomejs/biome",
    advice: `in biome.json, end files.includes with ${list((folder) => `!${folder}`)} (after "**")`,
  },
];

export function lintersToTell(root: string): { tool: string; advice: string }[] {
  const [names, manifest] = [namesIn(root), readTextIfPresent(join(root, "package.json")) ?? ""];
  return LINTERS.filter(
    ({ settings, dependency }) =>
      names.some((name) => settings.test(name)) || (dependency && manifest.includes(`"${dependency}"`)),
  ).map(({ tool, advice }) => ({ tool, advice }));
}
