import type { Act } from "./act.ts";
import { resolvePath } from "./paths.ts";

const CODEX_HEADER = /^\s*\*\*\* (?:Add File|Update File|Delete File|Move to): (.+)/;
const DIFF_HEADER = /^(?:---|\+\+\+) (?:[ab]\/)?([^\t]+)/;

/** One act for each file that a patch writes, in Codex's format or as a unified diff. */
export function actsOfPatch(patch: string, folder: string): Act[] {
  const header = patch.includes("*** Begin Patch") ? CODEX_HEADER : DIFF_HEADER;
  const files: { name: string; added: string[] }[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const name = header.exec(line)?.[1]?.trim();
    if (name) files.push({ name, added: [] });
    else if (line.startsWith("+")) files.at(-1)?.added.push(line.slice(1));
  }
  return files
    .filter(({ name }) => name !== "/dev/null")
    .map(({ name, added }) => ({
      words: [],
      folder,
      touches: [{ access: "write", path: resolvePath(folder, name) }],
      content: { text: added.join("\n") },
    }));
}
