import type { Reply } from "#cli/program.ts";
import { count } from "#system/amounts.ts";
import { EXIT } from "#system/errors.ts";
import { plain, warn } from "#system/terminal.ts";
import { callsOf, isBuild } from "../../store/build.ts";
import { readCurrentBuild, writeBuild } from "../../store/dist-folder.ts";
import { compileBuild } from "../../store/ensure.ts";
import { gitWarnings, keepDistInGit } from "../../store/git-status.ts";
import { refreshInstalled, staleCommittedFiles } from "../../store/refresh.ts";
import { withGlobWarnings } from "../../store/unmatched-globs.ts";
import { failed, frames, paragraphs, succeeded, warningsOf } from "./replies.ts";
import { diagnosticsSarif } from "./sarif.ts";

const MAX_NAMED = 10;

/** These commands are over before V8's optimiser could pay for itself. */
async function compileOnce(root: string): ReturnType<typeof compileBuild> {
  (await import("node:v8")).setFlagsFromString("--no-opt");
  return compileBuild(root);
}

export async function check(root: string, format?: "text" | "sarif"): Promise<Reply> {
  const made = await compileOnce(root);
  const build = isBuild(made) ? await withGlobWarnings(root, made) : made;
  const reply = isBuild(build) ? succeeded(build, `No errors${warningsOf(build)}.`) : failed(build, "");
  return format === "sarif" ? { ...reply, text: diagnosticsSarif(root, build.diagnostics) } : reply;
}

export async function build(root: string): Promise<Reply> {
  const current = readCurrentBuild(root);
  const made = current ?? (await compileOnce(root));
  if (!isBuild(made)) return failed(made, " Nothing was built.");
  if (!current) writeBuild(root, made);
  await keepDistInGit(root, made);

  const { refreshed, problems } = refreshInstalled(root, made);
  problems.forEach(warn);
  // Asking git takes as long as all the rest of an unchanged build.
  if (!current || refreshed.length > 0) (await gitWarnings(root, made)).forEach(warn);
  const reported = await withGlobWarnings(root, made);
  const lines = [`${current ? ".opc/dist/ is up to date" : "Built .opc/dist/"}${warningsOf(reported)}.`];
  for (const { target, changes } of refreshed) {
    const newHooks = changes.some(({ path }) => path === target.settingsFile);
    lines.push(`Refreshed what is installed for ${target.title}.${newHooks ? ` ${target.afterwards}` : ""}`);
  }
  return succeeded(reported, lines.join("\n"));
}

/** Always compiles: the record is committed with the files, so it could be as wrong as they are. */
export async function checkBuild(root: string): Promise<Reply> {
  const made = await compileOnce(root);
  if (!isBuild(made)) return failed(made, "");
  const { stale, problems } = staleCommittedFiles(root, made);
  (await gitWarnings(root, made)).forEach(warn);
  if (stale.length + problems.length === 0) {
    const what = made.manifest.vendor ? "built and installed" : "that is committed";
    return succeeded(made, `Everything ${what} is up to date${warningsOf(made)}.`, { stale, problems });
  }

  const lines = problems.map(plain);
  if (stale.length > 0) {
    lines.push(`${count(stale.length, "file is", "files are")} stale. Run \`opc build\`, and commit what it changes.`);
    lines.push(...stale.slice(0, MAX_NAMED).map((path) => `  ${plain(path)}`));
    if (stale.length > MAX_NAMED) lines.push(`  and ${stale.length - MAX_NAMED} more`);
  }
  const value = { diagnostics: made.diagnostics, flows: callsOf(made.manifest), stale, problems };
  return { value, text: paragraphs(frames(made), lines.join("\n")), exit: EXIT.failed };
}
