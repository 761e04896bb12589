/** The two sets of rules that judge a change in CI: its own, and those of the commit that it is to be merged into. */
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { requiredDigests } from "#hooks/installed.ts";
import { namesIn } from "#system/files.ts";
import type { Repository } from "#workspace/git/repository.ts";
import { git } from "#workspace/git/run.ts";
import { compile } from "../compile.ts";
import type { Project } from "../resolve/model.ts";
import type { Build, Diagnosed } from "../store/build.ts";

const DEFAULT_GATE = "verify";

export interface RuleSet extends Build {
  project: Project;
  /** The gates that its rules require, or else the default one. */
  gates: string[];
  /** The absolute folder of each pack. */
  packs: string[];
}

/** Compiles the sources under `root`, whatever `.opc/dist/` holds. With errors, there is only the report. */
export async function compileRules(root: string, extraGates: string[] = []): Promise<RuleSet | Diagnosed> {
  const { project, files, manifest, diagnostics, sources } = await compile(root, { use: { gates: extraGates } });
  const { texts, packs } = sources;
  if (!project || !files || !manifest) return { diagnostics, texts };
  const required = Object.keys(requiredDigests(manifest));
  if (required.length === 0 && !manifest.gates[DEFAULT_GATE]) return compileRules(root, [DEFAULT_GATE]);
  return {
    project,
    files,
    manifest,
    diagnostics,
    texts,
    packs,
    gates: required.length > 0 ? required : [DEFAULT_GATE],
  };
}

export function isRuleSet(report: RuleSet | Diagnosed): report is RuleSet {
  return "gates" in report;
}

/** The rules as a commit has them. Nothing where it has no opc project. `packs` are those that are on disk now. */
export async function compileRulesAt(
  repository: Repository,
  commit: string,
  packs: string[],
): Promise<RuleSet | Diagnosed | undefined> {
  const { top, prefix } = repository;
  const settings = ["opc.yaml", "opc.yml"].map((name) => `${prefix}.opc/${name}`);
  if ((await git({ cwd: top }, ["--literal-pathspecs", "ls-tree", commit, "--", ...settings])) === "") return undefined;

  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "opc-base-")));
  // The whole path is kept, so that a pack beside or above the repository has its place too.
  const copyOf = (path: string): string => join(scratch, "files", path.replace(/^\w:/, ""));
  try {
    // A prompt may be read from any file of the project, so all are checked out.
    const place = { cwd: top, env: { GIT_INDEX_FILE: join(scratch, "index"), GIT_LFS_SKIP_SMUDGE: "1" } };
    await git(place, ["read-tree", commit]);
    await git(place, ["checkout-index", "--all", `--prefix=${copyOf(top)}/`]);
    const root = join(top, prefix);
    for (const folder of [...installFolders(root), ...packs]) linkIfMissing(folder, copyOf(folder));
    return await compileRules(copyOf(root));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function installFolders(folder: string): string[] {
  return [join(folder, "node_modules"), ...(dirname(folder) === folder ? [] : installFolders(dirname(folder)))];
}

/** The commit does not hold a pack that is installed, in a submodule, or outside the repository. */
function linkIfMissing(folder: string, link: string): void {
  if (!existsSync(folder) || namesIn(link).length > 0) return;
  rmSync(link, { recursive: true, force: true });
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(folder, link, "junction");
}
