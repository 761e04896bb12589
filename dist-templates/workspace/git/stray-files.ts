/** Files that git lists, and that no snapshot can or should hold. */
import { closeSync, openSync, type Stats } from "node:fs";
import { errnoOf, ifPossible } from "#system/errors.ts";
import { look } from "./disk.ts";
import { type Bytes, onDisk } from "./run.ts";

/** The names at which hosts' sandboxes mount something, to keep an agent from making the file. */
const PROTECTED_NAME =
  /(^|\/)\.(bashrc|bash_profile|z?profile|zshrc|gitconfig|gitmodules|ripgreprc|mcp\.json|idea|vscode|codex|agents|claude(\/[^/]+)?)$/;

/** Why an untracked file is left out, if it is. */
export function whyLeftOut(folder: string, name: Bytes): "placeholder" | "unreadable" | undefined {
  try {
    const found = look(folder, name);
    if (found && isPlaceholder(name, found)) return "placeholder";
    if (found?.isFile()) closeSync(openSync(onDisk(folder, name), "r"));
    return undefined;
  } catch (error) {
    if (isRefusal(error)) return "unreadable";
    if (errnoOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** Inside a sandbox it is a device, and outside the empty, mostly read-only file that the device was mounted on. */
export function isPlaceholder(name: Bytes, found: Stats): boolean {
  if (!found.isFile()) return !found.isDirectory() && !found.isSymbolicLink();
  return found.size === 0 && ((found.mode & 0o222) === 0 || PROTECTED_NAME.test(name));
}

/** Whether a sandbox has mounted `/dev/null` over a file. The file is still there, and no agent can have changed it. */
export function isMasked(folder: string, name: Bytes): boolean {
  return ifPossible(() => look(folder, name))?.isCharacterDevice() === true;
}

export function isRefusal(error: unknown): boolean {
  return errnoOf(error) === "EACCES" || errnoOf(error) === "EPERM";
}
