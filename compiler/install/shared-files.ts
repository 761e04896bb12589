/** Plans opc's part of the files that it shares with the person: a host's hook settings, and its `.gitignore`. */
import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { jsonIndentOf } from "../init/json-style.ts";
import { type HookSettings, mergeHooks, settingsProblem, type Undo } from "./hook-settings.ts";
import { withIgnoreBlock } from "./ignore-block.ts";
import type { Change } from "./plan.ts";
import type { Target } from "./targets.ts";

interface Wanted {
  hooks: HookSettings;
  ignoreRules: string;
}

type Planned = { settings: Change[]; ignores: Change[]; undo: Undo } | { problem: string };

export function planSharedFiles(root: string, target: Target, wanted: Wanted, known?: Undo): Planned {
  const { settingsFile } = target;
  const settings = settingsFile ? readShared(root, settingsFile, settingsProblem) : {};
  if ("problem" in settings) return settings;
  const ignores = readShared(root, target.ignoreFile);
  if ("problem" in ignores) return ignores;

  const indent = settings.text?.includes('"') ? undefined : jsonIndentOf(root);
  const merged = mergeHooks(settings.text, wanted.hooks, target.hookFolder, known, indent);
  const ignoreText = withIgnoreBlock(
    ignores.text ?? "",
    "each clone builds these with `opc build`",
    wanted.ignoreRules,
  );
  return {
    settings: settingsFile ? changeTo(settingsFile, settings.text, merged.text) : [],
    ignores:
      ignoreText === (ignores.text ?? "") ? [] : changeTo(target.ignoreFile, ignores.text, ignoreText || undefined),
    undo: merged.undo,
  };
}

function readShared(
  root: string,
  path: string,
  problemOf?: (text: string) => string | undefined,
): { text?: string } | { problem: string } {
  const file = join(root, path);
  if (!existsSync(file)) return {};
  if (statSync(file).isDirectory()) {
    return { problem: `${path} is a folder, so nothing was changed for this host. Move it and try again.` };
  }
  // Read as bytes, because a byte order mark must be given back.
  const bytes = readFileSync(file);
  const problem = isUtf8(bytes) ? problemOf?.(bytes.toString()) : "is not saved as UTF-8";
  if (problem) return { problem: `${path} ${problem}, so nothing was changed for this host. Fix it and try again.` };
  return { text: bytes.toString() };
}

function changeTo(path: string, before: string | undefined, after: string | undefined): Change[] {
  if (after === before) return [];
  if (after === undefined) return [{ path, action: "remove", shared: true }];
  return [{ path, action: before === undefined ? "add" : "update", content: after, shared: true }];
}
