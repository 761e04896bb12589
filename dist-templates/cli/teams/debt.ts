import type { Builds } from "#runtime/builds.ts";
import { currentActor } from "#runtime/runs/actor.ts";
import { closeDebt } from "#runtime/runs/debt.ts";
import { count } from "#system/amounts.ts";
import { requireRoot } from "#system/project.ts";
import { oneLine, paint } from "#system/terminal.ts";
import { indent, section, someOf } from "#views/terminal/parts.ts";
import { ownWorktreesOf } from "#workspace/copy-folders.ts";
import { type Debt, debtFile, debtOnlyIn, debtTitle, readDebt, type Signature } from "#workspace/debt.ts";
import { respond } from "../program.ts";
import { refuseSpawnedAgent } from "../running/current-run.ts";

const LINE_LENGTH = 400;

export function list({ program }: Builds, options: { json?: boolean; all?: boolean }): void {
  const root = requireRoot();
  const { open, closed, damaged } = readDebt(root);
  const unmerged = ownWorktreesOf(root).flatMap((tree) => debtOnlyIn(tree, root).map((debt) => ({ ...debt, tree })));
  const unread = damaged.map(({ message }) => oneLine(message, LINE_LENGTH));
  const heading =
    open.length + damaged.length === 0
      ? `There is no open debt here. \`${program} decide skip\` and \`${program} gate NAME --waive\` record it.`
      : `${count(open.length, "debt entry is", "debt entries are")} open.`;
  const lines = [
    heading,
    ...open.flatMap(entryLines),
    ...(options.all ? closed.flatMap(entryLines) : []),
    ...section("Cannot be read, and may be open", unread),
    ...section(
      "Open in a run's worktree, until its branch is merged",
      unmerged.map((debt) => oneLine(`${debt.id}  ${debtTitle(debt)}, in ${debt.tree}`, LINE_LENGTH)),
    ),
    ...(open.length > 0 ? ["", `Once one is made good: ${program} debt close ID --reason TEXT`] : []),
  ];
  respond(options, { value: { open, ...(options.all && { closed }), damaged, unmerged }, text: lines.join("\n") });
}

export function close({ program }: Builds, ids: string[], options: { json?: boolean; reason: string }): void {
  refuseSpawnedAgent("close debt");
  const closed = closeDebt(requireRoot(), ids, { actor: currentActor(), reason: options.reason }, program);
  const lines = closed.map((debt) =>
    oneLine(`Closed ${debt.id} (${debtTitle(debt)}). Commit ${debtFile(debt.id)}.`, LINE_LENGTH),
  );
  respond(options, { value: { closed }, text: lines.join("\n") });
}

function entryLines(debt: Debt): string[] {
  const { id, security, accepted, until, closed, findings } = debt;
  const signed = (verb: string, { by, at, reason }: Signature): string =>
    `${verb} by ${by} on ${at.slice(0, 10)}: ${reason}`;
  const marks = [security && paint("red", "security"), closed && paint("green", "closed")].filter(Boolean);
  const details = [
    signed("Accepted", accepted),
    ...someOf(findings, 3, ({ location, problem }) => `Found: ${location ? `${location}: ` : ""}${problem}`),
    closed ? signed("Closed", closed) : `Open until: ${until}`,
  ];
  return [
    "",
    [paint("bold", oneLine(id)), oneLine(debtTitle(debt)), ...marks].join("  "),
    ...indent(details.map((line) => oneLine(line, LINE_LENGTH))),
  ];
}
