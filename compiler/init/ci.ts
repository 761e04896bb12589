/** What the project's own CI runs, which shows the checks that its files pass today. */
import type { Folder } from "./folder.ts";

const FILES = [".gitlab-ci.yml", ".circleci/config.yml", "azure-pipelines.yml", ".travis.yml", "Jenkinsfile"];
const HOOK_FILES = [".pre-commit-config.yaml", "lefthook.yml"];

export function workflowFiles(folder: Folder): string[] {
  const names = folder.top.inside(".github/workflows").names();
  return names.filter((name) => /\.ya?ml$/.test(name)).map((name) => `.github/workflows/${name}`);
}

/** The CI and git hook settings as one text, without comments. */
export function ciText(folder: Folder): string {
  return folder.top.read(...workflowFiles(folder), ...FILES, ...HOOK_FILES).replace(/^[ \t]*#.*/gm, "");
}

/** A tool that the project's CI never runs may fail on files that nobody changed, and a fixer would be sent after those. */
export function ciLeavesOut(folder: Folder, tool: string): boolean {
  return workflowFiles(folder).length > 0 && !ciText(folder).includes(tool);
}

export function leftOutNote(command: string): string {
  return `The project's CI does not run \`${command}\`, so it is not used.`;
}
