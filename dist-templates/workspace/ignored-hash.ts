/** Tells when files that git ignores, such as a build's output, have changed. A snapshot does not hold them. */
import { lstatSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { digest } from "#system/digest.ts";
import { ifPossible } from "#system/errors.ts";
import { gitBuffer } from "./git/run.ts";

/** These change all the time, and hold no code. */
const NOISE = /^(\.opc|\.git|\.cache|__pycache__|\.DS_Store)$|\.log$/;
/** Too large to walk. To install a package replaces its folder, which shows. */
const PACKAGES = /^(node_modules|site-packages)$/;

/** A hash of their names, sizes and times. */
export async function hashIgnoredFiles(folder: string): Promise<string> {
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const listed = (await gitBuffer({ cwd: folder }, args)).toString();
  const lines: string[] = [];
  const add = (path: string, isPackage: boolean): void => {
    const name = basename(path);
    if (NOISE.test(name) || (isPackage && name.startsWith("."))) return;
    const stat = ifPossible(() => lstatSync(path));
    if (stat?.isDirectory() && !isPackage) {
      for (const inner of ifPossible(() => readdirSync(path)) ?? []) add(join(path, inner), PACKAGES.test(name));
    } else lines.push(`${path} ${stat?.size} ${stat?.ctimeMs}`);
  };
  for (const name of listed.split("\0")) {
    if (name !== "" && !name.split("/").some((part) => NOISE.test(part))) add(join(folder, name), false);
  }
  return digest(lines.sort().join("\n"));
}
