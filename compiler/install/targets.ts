import { HOSTS, type Host } from "../../dist-templates/protocol/hosts.ts";
import { didYouMean } from "../../dist-templates/protocol/suggest.ts";
import { EXIT, OpcError } from "../../dist-templates/runtime/errors.ts";

/** Somewhere that `opc install` can put a build. */
export interface Target {
  id: string;
  title: string;
  /** The folder of `.opc/dist/` whose files are copied to the same paths under the project root. */
  source: string;
  /** Where the install record is kept. It is committed with the files, so that a clone can uninstall them. */
  record: string;
  /** The file that the entries of `built`, in `.opc/dist/`, are merged into. They are known by naming `folder`. */
  settings?: { file: string; built: string; folder: string };
  /** What the person must still do before it takes effect. */
  afterwards: string;
}

const AFTERWARDS: Record<Host["id"], string> = {
  claude: "Start a new Claude Code session in this folder, and trust the folder if it asks.",
  cursor: "Open this folder in Cursor as a trusted workspace, and start a new chat.",
  codex:
    "Start `codex` in this folder, trust it, and approve opc's hooks under /hooks. " +
    "Until then Codex skips them in silence.",
};

export function hostTarget({ id, title, hookFolder, hookSettings }: Host): Target {
  const built = process.platform === "win32" ? `hooks/windows/${id}.json` : `hosts/${id}/${hookSettings}`;
  return {
    id,
    title,
    source: `hosts/${id}`,
    record: `${hookFolder}/installed.json`,
    settings: { file: hookSettings, built, folder: hookFolder },
    afterwards: AFTERWARDS[id],
  };
}

export const TARGETS: readonly Target[] = Object.values(HOSTS).map(hostTarget);

/** The targets that are not hosts. `opc install` includes them only when they are named. */
export const OUTSIDE_IDS = ["git", "github"] as const;
export type OutsideId = (typeof OUTSIDE_IDS)[number];

/** `others` are names that the command would also have taken. */
export function targetCalled(name: string, others: readonly string[] = []): Target {
  const target = TARGETS.find(({ id }) => id === name);
  if (target) return target;
  const known = [...TARGETS.map(({ id }) => id), ...others];
  const hint = didYouMean(name, known) ?? `Use one of: ${known.join(", ")}.`;
  throw new OpcError("unknown-host", `opc cannot be installed for "${name}". ${hint}`, EXIT.usage);
}
