import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** The files at or under `path`, in order, from `base` and with `/`. Hidden ones and `skipped` folders are left out. */
export function filesAt(base: string, path: string, skipped?: RegExp): string[] {
  const stats = statSync(join(base, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  if (skipped?.test(path)) return [];
  return readdirSync(join(base, path), { withFileTypes: true })
    .filter(({ name }) => !name.startsWith("."))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => (entry.isFile() ? `${path}/${entry.name}` : filesAt(base, `${path}/${entry.name}`, skipped)));
}
