/**
 * Warns of a glob in `paths` that matches no file. That depends on the project's files and not on its sources, so it
 * is no part of a build: it is worked out each time `opc check` or `opc build` reports on one.
 */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { globMatcher } from "#protocol/globs.ts";
import { OpcError } from "#system/errors.ts";
import { readText } from "#system/files.ts";
import { tryGit } from "#workspace/git/run.ts";
import { unmatchedGlob } from "../diagnostics/catalogue/paths.ts";
import { type Diagnostic, inOrder, type Located } from "../diagnostics/diagnostic.ts";
import type { Build } from "./build.ts";

/** In the build's record, so that an unchanged build needs no compiler for this. */
export interface RecordedGlobs {
  globs?: Located<string>[];
}

export async function withGlobWarnings(root: string, build: Build): Promise<Build> {
  const { globs = [] } = JSON.parse(build.files.at(-1)?.content ?? "{}") as RecordedGlobs;
  const warnings = await unmatchedGlobs(root, globs);
  if (warnings.length === 0) return build;
  const texts = new Map(build.texts);
  for (const { file } of warnings) texts.set(file, readText(join(root, file)).replace(/\r\n?/g, "\n"));
  return { ...build, texts, diagnostics: inOrder([...build.diagnostics, ...warnings]) };
}

export async function unmatchedGlobs(root: string, globs: readonly Located<string>[]): Promise<Diagnostic[]> {
  let unmatched = globs;
  // Tracked files are quick to list, and nearly always enough.
  for (const kind of ["--cached", "--others"]) {
    if (unmatched.length === 0) break;
    const files = await listFiles(root, kind);
    unmatched = unmatched.filter(({ value }) => !files.some(globMatcher([value])));
  }
  return unmatched.map(({ value, span }) => unmatchedGlob(span, { glob: value }));
}

async function listFiles(root: string, kind: string): Promise<string[]> {
  try {
    const { code, stdout } = await tryGit({ cwd: root }, ["ls-files", "-z", "--exclude-standard", kind]);
    if (code === 0) return stdout.toString().split("\0").slice(0, -1);
  } catch (error) {
    if (!(error instanceof OpcError)) throw error;
  }
  // Without git, every file is untracked.
  return kind === "--cached" ? [] : readdirSync(root, { recursive: true, encoding: "utf8" });
}
