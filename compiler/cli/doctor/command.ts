import { HOST_IDS } from "../../../dist-templates/protocol/hosts.ts";
import type { Reply } from "../../../dist-templates/runtime/commands/program.ts";
import { EXIT } from "../../../dist-templates/runtime/errors.ts";
import { count, paint, plain, type Style } from "../../../dist-templates/runtime/terminal.ts";
import { installedTargets } from "../../install/record.ts";
import { TARGETS, type Target, targetCalled } from "../../install/targets.ts";
import { isBuild } from "../build/build.ts";
import { readCurrentBuild } from "../build/dist-folder.ts";
import { compileBuild } from "../build/ensure.ts";
import { examineHost, examineInstall, examineProject, type Symptom } from "./examine.ts";

const STYLES: Record<Symptom["status"], Style> = { ok: "green", note: "yellow", fail: "red" };
const NAME_WIDTH = 20;
const NO_AGENT = "No problems, but no agent CLI was found. Until there is one, `opc run` needs --scenario.";

export async function doctor(root: string, names: string[]): Promise<Reply> {
  const named = names.map((name) => targetCalled(name));
  const report = readCurrentBuild(root) ?? (await compileBuild(root));
  const build = isBuild(report) ? report : undefined;
  const installed = installedTargets(root);
  const hosts: readonly string[] = build?.manifest.hosts ?? HOST_IDS;
  const isChosen = (target: Target): boolean =>
    named.length > 0 ? named.includes(target) : installed.includes(target) || hosts.includes(target.id);

  const examine = async (target: Target): Promise<Symptom[]> => {
    const host = HOST_IDS.find((id) => id === target.id);
    if (host) return examineHost(root, host, build, named.length > 0);
    if (installed.includes(target)) return examineInstall(root, target, build);
    return [{ name: "installed", status: "fail", detail: "no", cure: `Run \`opc install ${target.id}\`.` }];
  };
  const project = examineProject(root, report);
  const targets = await Promise.all(
    TARGETS.filter(isChosen).map(async (target) => ({ target, checks: await examine(target) })),
  );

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
