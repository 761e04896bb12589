/** Tells the files that opc installed beside a user's own agents and skills from the user's files of a like name. */
import { join } from "node:path";
import { ALL_HOSTS, type Host } from "#protocol/hosts.ts";
import { isRecord, parseJson } from "#protocol/json.ts";
import { BUILD_RECORD } from "#system/build-record.ts";
import { namesIn, readTextIfPresent } from "#system/files.ts";
import { DIST_FOLDER } from "#system/project.ts";

/** Every install has it, whatever the project's flows and roles. */
const SKILL = /\/skills\/opc\/SKILL\.md$/;

/**
 * The paths in the hosts' shared folders that an install record lists. The records are no part of a change, so a line
 * added to one must hide nothing: the build has to list the path too.
 */
export function installedFiles(root: string): Set<string> {
  const built = new Set(keysIn(join(root, DIST_FOLDER, BUILD_RECORD), "outputs"));
  const paths = ALL_HOSTS.flatMap((host) =>
    recordedFiles(root, host).filter(
      (path) =>
        host.sharedFolders.some((folder) => path.startsWith(`${folder}/`)) &&
        (built.has(`hosts/${host.id}/${path}`) || host.sharedFolders.includes(path.replace(SKILL, "/skills"))),
    ),
  );
  return new Set(paths);
}

function recordedFiles(root: string, { hookFolder }: Host): string[] {
  const folder = join(root, hookFolder);
  const records = namesIn(folder).filter((name) => /^installed(\.(json|local|pending))?$/.test(name));
  return records.flatMap((name) => keysIn(join(folder, name), "files"));
}

/** A file that is missing or damaged lists nothing. */
function keysIn(file: string, field: string): string[] {
  const record = parseJson(readTextIfPresent(file) ?? "");
  const listed = isRecord(record) ? record[field] : undefined;
  return isRecord(listed) ? Object.keys(listed) : [];
}
