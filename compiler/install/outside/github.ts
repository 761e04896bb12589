/** Writes a GitHub Actions workflow. People add their own steps to it, so its first line tells whether they have. */
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { hashText } from "#system/build-record.ts";
import { readTextIfPresent } from "#system/files.ts";
import { render } from "../../emit/templates.ts";
import type { Project } from "../../resolve/model.ts";
import { allChecks } from "../../resolve/walk.ts";
import { entryName, fromRoot, type Outcome, type Site } from "./site.ts";

const HEADER = "# Written by `opc install github`, which leaves it alone once you edit it.";
const GET_OPC =
  "Make opc-flows a dev dependency, or set vars.opc_package in .opc/opc.yaml to its git URL or tarball, then install the workflow again.";

/** Where `vars.setup` is empty, a lock file shows how to install what the gates need. */
const SETUPS = {
  "package-lock.json": "npm ci",
  "pnpm-lock.yaml": "pnpm install --frozen-lockfile",
  "yarn.lock": "yarn install",
};

/** The package managers that `opc init` may name in `vars.setup`, and that GitHub's runners lack. */
const INSTALLERS = {
  pnpm: "corepack enable",
  yarn: "corepack enable",
  bun: "npm install --global bun",
  uv: "pipx install uv",
  poetry: "pipx install poetry",
  pdm: "pipx install pdm",
  pipenv: "pipx install pipenv",
};

function withInstallers(setup: string): string {
  const needed = Object.entries(INSTALLERS).filter(([name]) =>
    new RegExp(`(^|&& )${name} (install|sync)\\b`).test(setup),
  );
  const missing = needed.map(([, installer]) => installer).filter((installer) => !setup.includes(installer));
  return [...new Set(missing), setup].join(" && ");
}

const sealed = (body: string): string => `${HEADER} ${hashText(body).slice(0, 12)}\n${body}`;
/** A YAML scalar in which GitHub finds no expression. */
const scalar = (text: string): string => JSON.stringify(text.replaceAll("${{", "${{ '${{' }}"));

function workflowAt({ root, repository }: Site): { path: string; text?: string; isOwn: boolean; edited: boolean } {
  const file = join(repository.top, ".github/workflows", `${entryName(repository)}.yml`);
  const text = readTextIfPresent(file)?.replaceAll("\r\n", "\n");
  const edited = text !== undefined && text !== sealed(text.slice(text.indexOf("\n") + 1));
  return { path: fromRoot(root, file), text, isOwn: text?.includes(HEADER) ?? false, edited };
}

function textVar({ settings }: Project, name: string): string {
  const value = settings.vars[name];
  return typeof value === "string" ? value.trim() : "";
}

function dependsOnOpc({ root, repository }: Site): boolean {
  return [root, repository.top].some((folder) =>
    readTextIfPresent(join(folder, "package.json"))?.includes('"opc-flows"'),
  );
}

export function installWorkflow(site: Site, project: Project): Outcome {
  const { root, repository } = site;
  const { path, text, isOwn, edited } = workflowAt(site);
  if (edited) {
    const cause = isOwn ? "was edited after opc wrote it" : "is not opc's";
    return {
      changes: [],
      problems: [`${path} ${cause}, so it was left alone. To start afresh, delete it and try again.`],
    };
  }
  const given = textVar(project, "setup");
  const source = textVar(project, "opc_package");
  const byLockFile = Object.entries(SETUPS).find(([file]) => existsSync(join(root, file)))?.[1];
  const setup = given || byLockFile;
  const content = sealed(
    render("outside/workflow.yml", {
      name: entryName(repository),
      folder: repository.prefix && scalar(repository.prefix),
      setup: setup ? scalar(withInstallers(setup)) : "",
      getOpc: GET_OPC,
      source: source && scalar(source),
    }),
  );

  const gates = project.rules
    .flatMap(({ rule }) => rule.require ?? [])
    .flatMap((gate) => project.gates.get(gate) ?? []);
  const reviewed = gates.find(({ checks }) => allChecks(project, checks).some(({ kind }) => kind === "review"));
  const afterwards = [
    `Commit ${path}, and make "${entryName(repository)}" a required check in the repository's branch rules.`,
    gates.length === 0 && "No rule requires a gate, so the workflow runs `verify`.",
    !source && !(setup && dependsOnOpc(site)) && `The workflow has no opc to run yet. ${GET_OPC}`,
    !setup && "If the gates need dependencies, set `vars.setup` and install again.",
    reviewed !== undefined &&
      `The gate "${reviewed.name}" has reviewers: it is blocked until you add an agent's CLI and key to the workflow.`,
  ];
  return {
    changes: text === content ? [] : [{ path, action: text === undefined ? "add" : "update", content }],
    problems: [],
    afterwards: afterwards.filter((step) => typeof step === "string"),
  };
}

export function uninstallWorkflow(site: Site): Outcome {
  const { path, isOwn, edited } = workflowAt(site);
  if (!isOwn) return { changes: [], problems: [] };
  if (!edited)
    return { changes: [{ path, action: "remove" }], problems: [], folders: [dirname(path), dirname(dirname(path))] };
  return {
    changes: [],
    problems: [`${path} was edited after opc wrote it, so it was left alone. Delete it if you do not need it.`],
  };
}
