import { jsonFile } from "#protocol/json.ts";
import { BUILD_RECORD, BUILD_RECORD_FORMAT, hashSource, hashText, listDefinitions } from "#system/build-record.ts";
import { slashed } from "#system/slashed.ts";
import { compile } from "../compile.ts";
import { inLibrary } from "../diagnostics/diagnostic.ts";
import type { Sources } from "../load/sources.ts";
import type { Build, Diagnosed, FullRecord } from "./build.ts";
import { compilerFingerprint } from "./fingerprint.ts";
import type { RecordedGlobs } from "./unmatched-globs.ts";

/** Compiles the project and adds its record. Writes nothing. With errors, there is only the report. */
export async function compileBuild(root: string): Promise<Build | Diagnosed> {
  // Hashed first, so that an edit made while the compiler works leaves the build stale.
  const before = hashDefinitions(root, ".opc");
  const { files, manifest, diagnostics, sources } = await compile(root);
  const { texts } = sources;
  if (!files || !manifest) return { diagnostics, texts };

  const packs = sources.packs.map((folder) => slashed(root, folder));
  const hashes = new Map([
    ...before,
    ...packs.flatMap((pack) => hashDefinitions(root, pack)),
    ...hashRead(root, sources),
  ]);
  const record: FullRecord & RecordedGlobs = {
    format: BUILD_RECORD_FORMAT,
    compiler: compilerFingerprint(),
    folders: [".opc", ...packs],
    sources: Object.fromEntries([...hashes].sort(([a], [b]) => (a < b ? -1 : 1))),
    outputs: Object.fromEntries(files.map(({ path, content }) => [path, hashText(content)])),
    executables: files.filter(({ executable }) => executable).map(({ path }) => path),
    local: files.filter(({ local }) => local).map(({ path }) => path),
    warnings: diagnostics.map((found) => ({
      ...found,
      text: texts.get(found.file)?.split("\n")[found.line - 1] ?? "",
    })),
    globs: sources.globs,
  };
  const recordFile = { path: BUILD_RECORD, content: jsonFile(record), local: !manifest.vendor };
  return { files: [...files, recordFile], manifest, diagnostics, texts };
}

function hashDefinitions(root: string, folder: string): [string, string][] {
  return listDefinitions(root, folder).map((path) => [path, hashSource(root, path)]);
}

/** The library is left out: it is part of the compiler's fingerprint. */
function hashRead(root: string, { paths, texts }: Sources): [string, string][] {
  return [...paths]
    .filter(([file]) => !inLibrary(file))
    .map(([file, path]) => [slashed(root, path), hashText(texts.get(file) ?? "")]);
}
