/** Decides which built files are committed, and writes the ignore rules that keep the others out of git. */
import { HOOK_CACHE } from "#hooks/installed.ts";
import { HOST_PREFIX } from "#protocol/bridge.ts";
import { globMatcher } from "#protocol/globs.ts";
import { HOSTS, type HostId } from "#protocol/hosts.ts";
import { HOSTS_CACHE, HOSTS_PREFIX, type OutputFile, SCRIPTS_IGNORE_FILE } from "./files.ts";
import { EMITTERS } from "./hosts/index.ts";

/** What each clone keeps for itself in a hook folder: the code cache, and the records of its own files. */
const PER_CLONE = [`${HOOK_CACHE}*`, "installed.*"];

/** In a host's folder, all that follows from the flows and roles. The hooks and the skill need none of it. */
function builtOnDemand(host: HostId): string[] {
  const native = HOSTS[host].runsWorkflows ? [`workflows/${HOST_PREFIX}*`, "opc/workflows"] : [];
  return [`agents/${HOST_PREFIX}*`, "skills/opc/flows.md", ...native];
}

const lines = (rules: string[]): string => rules.map((rule) => `${rule}\n`).join("");
const anchored = (paths: string[]): string => lines(paths.map((path) => `/${path}`));

export function withGitIgnores(files: OutputFile[], hosts: HostId[], vendor: boolean): OutputFile[] {
  if (vendor) {
    const hasScripts = files.some(({ path }) => path.startsWith("workflows/"));
    return [
      ...files,
      // Projects that compile to JavaScript often ignore all of it.
      { path: ".gitignore", content: lines(["!*.js", "!*.mjs", "!*.json", `/${HOSTS_CACHE}`]) },
      ...hosts.map((id) => ({
        path: `${HOSTS_PREFIX}${id}/${HOSTS[id].hookFolder}/.gitignore`,
        content: anchored(PER_CLONE),
      })),
      ...hosts
        .filter((id) => hasScripts && HOSTS[id].runsWorkflows)
        .map((id) => ({
          path: `${HOSTS_PREFIX}${id}/${SCRIPTS_IGNORE_FILE}`,
          content: lines([`# These scripts are committed in ${HOSTS[id].folder}/workflows/.`, "*.js"]),
        })),
    ];
  }

  const folderOf = (id: HostId): string => `${HOSTS_PREFIX}${id}/${HOSTS[id].folder}`;
  const isOnDemand = globMatcher(hosts.flatMap((id) => builtOnDemand(id).map((glob) => `${folderOf(id)}/${glob}`)));
  const isLocal = (path: string): boolean => !path.startsWith(HOSTS_PREFIX) || isOnDemand(path);
  return [
    // First, so that git never sees the others.
    { path: ".gitignore", content: "*\n", local: true },
    ...hosts.map((id) => ({
      path: `${folderOf(id)}/.gitignore`,
      content: anchored([
        ...builtOnDemand(id),
        ...PER_CLONE.map((glob) => `opc/${glob}`),
        ...(EMITTERS[id].ownIgnores ?? []),
      ]),
    })),
    ...files.map((file) => (isLocal(file.path) ? { ...file, local: true } : file)),
  ];
}
