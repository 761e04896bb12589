/** Judges a change where nothing made on its author's machine counts: no evidence, no waiver and no build. */

import type { Reply } from "#cli/program.ts";
import { judgeByGate } from "#cli/running/gate.ts";
import {
  type AcceptedFinding,
  acceptedWords,
  type RunFinding,
  splitLocation,
  type Verdict,
} from "#protocol/findings.ts";
import { count } from "#system/amounts.ts";
import { EXIT } from "#system/errors.ts";
import { plain } from "#system/terminal.ts";
import { findingLines, section, verdictLabel } from "#views/terminal/parts.ts";
import { branchStart, chooseBase } from "#workspace/change/base.ts";
import { compare } from "#workspace/git/diff.ts";
import { findCommit, findRepository } from "#workspace/git/repository.ts";
import { snapshotOf } from "#workspace/git/snapshot.ts";
import { openWorkspace } from "#workspace/git/store.ts";
import { withAnnotations } from "../ci/annotations.ts";
import { secretsInCommits } from "../ci/commit-secrets.ts";
import { compileRules, compileRulesAt, isRuleSet, type RuleSet } from "../ci/rule-sets.ts";
import { isError } from "../diagnostics/diagnostic.ts";
import type { Diagnosed } from "../store/build.ts";
import { compilingBuilds } from "../store/compiling-builds.ts";
import { invalidSources } from "../store/ensure.ts";

/** The sources that can change which gates are required, and what they ask. */
const RULE_SOURCE = /^\.opc\/(opc\.ya?ml$|(policies|gates|roles|extensions)\/)/;

interface Result {
  verdict: Verdict;
  findings: RunFinding[];
  accepted?: AcceptedFinding[];
  text: string;
}

interface GateResult extends Result {
  gate: string;
  /** Whose definition of the gate it was. One that both have runs once, as the change's own. */
  rules: "base" | "own";
}

export async function ci(root: string, options: { base?: string }): Promise<Reply> {
  const own = await compileRules(root);
  if (!isRuleSet(own)) throw invalidSources(own);
  // Left to itself, a gate would judge only the uncommitted files, such as a log that the set-up wrote.
  const base = options.base ?? (await branchStart(root, own.project.settings.base));
  const editedRules = await editedRuleFiles(root, base);
  const repository = await findRepository(root);
  const baseCommit = repository && base !== undefined ? await findCommit(repository, base) : undefined;
  const ofBase = repository && baseCommit ? await compileRulesAt(repository, baseCommit, own.packs) : undefined;
  const baseRules = ofBase && isRuleSet(ofBase) ? ofBase : undefined;

  const gates = [
    ...(ofBase && !baseRules ? [unreadableBase(ofBase)] : []),
    ...(baseRules ? await runGates(root, base, baseRules, "base", notAmong(own, baseRules)) : []),
    ...(await runGates(root, base, own, "own", own.gates)),
  ];
  const history = repository && baseCommit && (await secretsInCommits(root, repository, baseCommit, baseRules ?? own));
  const commits = history ? commitsResult(history, gates) : undefined;
  const results = [...gates, ...(commits ? [commits] : [])];
  const cautions = editedRules.map(caution);

  const value = {
    gates: gates.map(({ text, ...result }) => result),
    commits: { verdict: commits?.verdict ?? "pass", findings: commits?.findings ?? [] },
    editedRules,
  };
  const exit = results.every(({ verdict }) => verdict === "pass") ? EXIT.ok : EXIT.failed;
  const warnings = cautions.map(({ problem }) => `warning: ${plain(problem)}`);
  const summary = [...results.map(({ text }) => text), ...warnings].join("\n\n");
  if (process.env.GITHUB_ACTIONS !== "true") return { value, text: summary, exit };
  const accepted = [...gates, ...(history ? [history] : [])].flatMap((result) => result.accepted ?? []);
  const findings = [...cautions, ...results.flatMap((result) => result.findings), ...accepted.map(forTheReviewer)];
  return { value, text: withAnnotations(summary, findings, repository?.prefix ?? ""), exit };
}

/** The gates of the base that the change's own rules would not run as they are defined there. */
function notAmong(own: RuleSet, base: RuleSet): string[] {
  const isSame = (gate: string): boolean => own.manifest.gates[gate]?.digest === base.manifest.gates[gate]?.digest;
  return base.gates.filter((gate) => !own.gates.includes(gate) || !isSame(gate));
}

async function runGates(
  root: string,
  base: string | undefined,
  ruleSet: RuleSet,
  rules: GateResult["rules"],
  names: string[],
): Promise<GateResult[]> {
  const builds = compilingBuilds(async () => ruleSet);
  const results: GateResult[] = [];
  for (const gate of names) {
    const { value, text } = await judgeByGate(builds, root, gate, { base });
    const heading = rules === "base" ? "By the base's rules, which this change does not have:\n" : "";
    results.push({
      gate,
      rules,
      verdict: value.verdict,
      findings: value.findings,
      accepted: value.accepted,
      text: heading + text,
    });
  }
  return results;
}

function unreadableBase({ diagnostics }: Diagnosed): GateResult {
  const errors = diagnostics.filter(isError).map(({ file, line, message }) => `${file}:${line}: ${message}`);
  const finding: RunFinding = {
    severity: "critical",
    address: "rules",
    problem: `The base's rules do not compile here, so they could not judge this change. ${errors[0]}`,
    fix: "Install any pack that the base names. A change that repairs the base's rules must be merged by a person.",
  };
  return { gate: "", rules: "base", ...described("blocked", "the base's rules", [finding]) };
}

/** A credential that is still in the files has been reported by a gate. */
function commitsResult({ commits, findings }: { commits: number; findings: RunFinding[] }, gates: Result[]): Result {
  const keyOf = ({ problem, location }: RunFinding): string => `${splitLocation(location ?? "").path} ${problem}`;
  const failed = gates.filter(({ verdict }) => verdict !== "pass");
  const reported = new Set(failed.flatMap((gate) => gate.findings.map(keyOf)));
  const others = findings.filter((finding) => !reported.has(keyOf(finding)));
  return described(findings.length > 0 ? "fail" : "pass", `${count(commits, "commit")}: checked by secrets`, others);
}

function described(verdict: Verdict, subject: string, findings: RunFinding[]): Result {
  const lines = [`${verdictLabel(verdict)} ${subject}`, ...section("Findings", findingLines(findings, 30, 30))];
  return { verdict, findings, text: lines.join("\n") };
}

/** A team must be able to change its rules, so this fails nothing. It tells a person where to look. */
async function editedRuleFiles(root: string, base: string | undefined): Promise<string[]> {
  const workspace = await openWorkspace(root);
  const { base: from } = await chooseBase(root, { writes: false, ref: base });
  const changes = await compare(workspace, from, await snapshotOf(workspace));
  return changes.map(({ path }) => path).filter((path) => RULE_SOURCE.test(path));
}

/** The pull request may bring its own record, so its reviewer must see what was accepted, and by whom. */
function forTheReviewer(finding: AcceptedFinding): RunFinding {
  return { severity: "warning", address: "accepted", location: finding.location, problem: acceptedWords(finding) };
}

function caution(location: string): RunFinding {
  const problem = `This change edits ${location}, which will judge every later change. Have a person read that edit.`;
  return { severity: "warning", address: "rules", location, problem };
}
