import type { Reply } from "#cli/program.ts";
import { count } from "#system/amounts.ts";
import { EXIT } from "#system/errors.ts";
import { paint, plain, type Style } from "#system/terminal.ts";
import type { Symptom } from "../install/doctor/examine.ts";
import { examineAll } from "../install/doctor/index.ts";

const STYLES: Record<Symptom["status"], Style> = { ok: "green", note: "yellow", fail: "red" };
const NAME_WIDTH = 20;
const NO_AGENT = "No problems, but no agent CLI was found. Until there is one, `opc run` needs --scenario.";

export async function doctor(root: string, names: string[]): Promise<Reply> {
  const { project, targets } = await examineAll(root, names);
  const all = [...project, ...targets.flatMap(({ checks }) => checks)];
  const failures = all.filter(({ status }) => status === "fail").length;
  const found = all.filter(({ name }) => name === "found");
  const hasAgent = found.length === 0 || found.some(({ status }) => status === "ok");
  const sections = [
    describe("This project", project),
    ...targets.map(({ target, checks }) => describe(target.title, checks)),
    failures === 0 ? (hasAgent ? "No problems." : NO_AGENT) : `${paint("red", count(failures, "problem"))}.`,
  ];
  const value = { failures, project, targets: targets.map(({ target, checks }) => ({ target: target.id, checks })) };
  return { value, text: sections.join("\n\n"), exit: failures === 0 ? EXIT.ok : EXIT.failed };
}

function describe(title: string, symptoms: readonly Symptom[]): string {
  const lines = symptoms.flatMap(({ name, status, detail, cure }) => [
    `  ${paint(STYLES[status], status.padEnd(6))}${name.padEnd(NAME_WIDTH)}${plain(detail)}`,
    ...(cure ? [plain(cure).replace(/^/gm, " ".repeat(8))] : []),
  ]);
  return [paint("bold", title), ...lines].join("\n");
}
