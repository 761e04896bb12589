/** Judges a change where nothing made on its author's machine counts: no evidence, no waiver and no build. */

import { randomUUID } from "node:crypto";
import type { Reply } from "#cli/program.ts";
import { judgeByGate } from "#cli/running/gate.ts";
import { requiredDigests } from "#hooks/installed.ts";
import { type RunFinding, splitLocation, type Verdict } from "#protocol/findings.ts";
import { EXIT } from "#system/errors.ts";
import { plain } from "#system/terminal.ts";
import { branchStart, resolveBase } from "#workspace/git/base.ts";
import { compare } from "#workspace/git/diff.ts";
import { findRepository } from "#workspace/git/repository.ts";
import { snapshotOf } from "#workspace/git/snapshot.ts";
import { openWorkspace } from "#workspace/git/store.ts";
import { freshBuild } from "../store/ensure.ts";
import { compilingBuilds } from "./compiling-builds.ts";

const LEVELS = { critical: "error", warning: "warning", suggestion: "notice" };
const NO_GATES =
  "No rule requires a gate, so none ran. Add `green` under `use.policies` in .opc/opc.yaml to require `verify`.";
/** The sources that can change which gates are required, and what they ask. */
const RULE_SOURCE = /^\.opc\/(opc\.ya?ml$|(policies|gates|roles|extensions)\/)/;

export async function ci(root: string, options: { base?: string }): Promise<Reply> {
  const builds = compilingBuilds(freshBuild);
  const required = Object.keys(requiredDigests(await builds.manifest(root)));
  // Left to itself, a gate would judge only the uncommitted files, such as a log that the set-up wrote.
  const base = options.base ?? (await branchStart(root));
  const edited = await editedRules(root, base);
  const gates: { gate: string; verdict: Verdict; findings: RunFinding[] }[] = [];
  const accounts: string[] = [];
  for (const gate of required) {
    const { value, text } = await judgeByGate(builds, root, gate, { base });
    gates.push({ gate, verdict: value.verdict, findings: value.findings });
    accounts.push(text);
  }
  if (gates.length === 0) accounts.push(NO_GATES);
  const cautions = edited.map(caution);
  accounts.push(...cautions.map(({ problem }) => `warning: ${plain(problem)}`));

  const value = { gates, editedRules: edited };
  const exit = gates.every(({ verdict }) => verdict === "pass") ? EXIT.ok : EXIT.failed;
  const account = accounts.join("\n\n");
  if (process.env.GITHUB_ACTIONS !== "true") return { value, text: account, exit };
  const prefix = (await findRepository(root))?.prefix ?? "";
  const findings = [...cautions, ...gates.flatMap((gate) => gate.findings)];
  // The account quotes what commands printed, and the runner would obey any line of it that starts with `::`.
  const resume = randomUUID();
  const lines = [`::stop-commands::${resume}`, account, `::${resume}::`];
  return { value, text: [...lines, ...findings.map((finding) => annotation(finding, prefix))].join("\n"), exit };
}

/** A team must be able to change its rules, so this fails nothing. It tells a person where to look. */
async function editedRules(root: string, base: string | undefined): Promise<string[]> {
  const workspace = await openWorkspace(root);
  const from = await resolveBase(root, { writes: false, ref: base });
  const changes = await compare(workspace, from, await snapshotOf(workspace));
  return changes.map(({ path }) => path).filter((path) => RULE_SOURCE.test(path));
}

function caution(location: string): RunFinding {
  const problem = `This change edits ${location}, and was judged by the edited rules. Have a person read that edit.`;
  return { severity: "warning", address: "rules", location, problem };
}

/** A workflow command that GitHub shows beside the line it is about. `prefix` leads from the repository to the project. */
function annotation({ severity, address, location, problem, why, fix }: RunFinding, prefix: string): string {
  const { path, line } = splitLocation(location ?? "");
  const properties = Object.entries({
    file: path && prefix + path,
    line: line?.toString(),
    title: `opc ${address}`,
  }).flatMap(([name, value]) => (value ? `${name}=${plain(value).replace(/[%\r\n:,]/g, encodeURIComponent)}` : []));
  const message = [problem, why && `Why: ${why}`, fix && `Fix: ${fix}`].filter(Boolean).join("\n");
  return `::${LEVELS[severity]} ${properties.join(",")}::${plain(message).replace(/[%\r\n]/g, encodeURIComponent)}`;
}
