/** Whole files, for the scans that do not look at the change. */
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { OpcError } from "#system/errors.ts";
import { filesIn, isBinary, isRegular, readContents } from "#workspace/git/diff.ts";
import type { Change } from "../scan.ts";

export interface TextFile {
  path: string;
  text: string;
}

const MAX_MEGABYTES = 200;

/** The project's text files as they are now, without those that git ignores. */
export async function projectText({ workspace, to }: Change, wanted: (path: string) => boolean): Promise<TextFile[]> {
  const files = (await filesIn(workspace, to)).filter(({ path, version }) => isRegular(version) && wanted(path));
  const contents = await readContents(
    workspace,
    files.map(({ version }) => version.id),
  );
  return files.flatMap(({ path, version }) => {
    const content = contents.get(version.id);
    return content && !isBinary(content) ? [{ path, text: new TextDecoder().decode(content) }] : [];
  });
}

/**
 * Every file at or below `place`, by its absolute path. Binary ones are read too, as one zero byte would otherwise hide a
 * script. No link is followed.
 */
export function folderText(place: string, wanted: (path: string) => boolean): { files: TextFile[]; links: string[] } {
  const files: TextFile[] = [];
  const links: string[] = [];
  let bytes = 0;
  const visit = (absolute: string, path: string): void => {
    const entry = lstatSync(absolute);
    const name = path || basename(absolute);
    if (entry.isDirectory()) {
      for (const child of readdirSync(absolute).sort()) {
        if (path !== "" || child !== ".git") visit(join(absolute, child), path ? `${path}/${child}` : child);
      }
    } else if (entry.isSymbolicLink()) links.push(absolute);
    else if (entry.isFile() && wanted(name)) {
      bytes += entry.size;
      if (bytes > MAX_MEGABYTES * 1024 * 1024) {
        throw new OpcError("scan", `${place} holds over ${MAX_MEGABYTES} MB, too much to search. Name a part of it.`);
      }
      files.push({ path: absolute, text: new TextDecoder().decode(readFileSync(absolute)).replaceAll("\0", "") });
    }
  };
  visit(place, "");
  return { files, links };
}
