import { count } from "#system/amounts.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { paint, warn } from "#system/terminal.ts";
import { isError } from "../diagnostics/diagnostic.ts";
import { renderDiagnostics } from "../diagnostics/render.ts";
import { type Build, type Diagnosed, isBuild } from "./build.ts";
import { readCurrentBuild, writeBuild } from "./dist-folder.ts";
import { keepDistInGit } from "./git-status.ts";
import { isReadOnly, refreshInstalled } from "./refresh.ts";

export async function compileBuild(root: string): Promise<Build | Diagnosed> {
  return (await import("./compile-build.ts")).compileBuild(root);
}

/** The build of the sources as they are, without writing it. */
export async function peekBuild(root: string): Promise<Build> {
  return readCurrentBuild(root) ?? freshBuild(root);
}

/** Compiles whatever `.opc/dist/` holds, and writes nothing. */
export async function freshBuild(root: string): Promise<Build> {
  const build = await compileBuild(root);
  if (isBuild(build)) return build;
  throw invalidSources(build);
}

/** For a command that needs a build: makes it if it is stale, and says so on stderr. */
export async function ensureBuild(root: string, { refresh = true, quiet = false } = {}): Promise<Build> {
  const current = readCurrentBuild(root);
  if (current) return current;
  const build = await freshBuild(root);

  if (!quiet) process.stderr.write(renderDiagnostics(build.diagnostics, build));
  try {
    writeBuild(root, build);
    await keepDistInGit(root, build);
  } catch (error) {
    if (!isReadOnly(error)) throw error;
    warn(".opc/dist/ is stale and read-only here, so the build is used without being saved. Run `opc build` later.");
    return build;
  }
  if (!quiet) process.stderr.write(`${paint("dim", "Built .opc/dist/.", process.stderr)}\n`);
  if (refresh) refreshInstalled(root, build).problems.forEach(warn);
  return build;
}

/** Prints the diagnostics, and gives the error that ends the command. */
export function invalidSources({ diagnostics, texts }: Diagnosed): OpcError {
  const errors = diagnostics.filter(isError);
  process.stderr.write(`${renderDiagnostics(errors, { texts })}\n`);
  const where = errors[0] && ` The first is at ${errors[0].file}:${errors[0].line}: ${errors[0].message}`;
  const message = `The sources have ${count(errors.length, "error")}, so nothing was done.`;
  // A reader of `--json` may never see stderr.
  return new OpcError("invalid-sources", process.argv.includes("--json") ? message + where : message, EXIT.usage);
}
