import { DEFAULT_HOSTS } from "#protocol/hosts.ts";
import { isBuild } from "../../store/build.ts";
import { readCurrentBuild } from "../../store/dist-folder.ts";
import { compileBuild } from "../../store/ensure.ts";
import { installedTargets } from "../record.ts";
import { OUTSIDE_IDS, TARGETS, targetsCalled } from "../targets.ts";
import { examineHost, examineOutside, examineProject, type Symptom } from "./examine.ts";

interface Examination {
  project: Symptom[];
  targets: { target: { id: string; title: string }; checks: Symptom[] }[];
}

/** Without names, it looks at every target that is installed or built for. */
export async function examineAll(root: string, names: string[]): Promise<Examination> {
  const asked = targetsCalled(names);
  const named = names.length > 0;
  const report = readCurrentBuild(root) ?? (await compileBuild(root));
  const build = isBuild(report) ? report : undefined;
  const installed = installedTargets(root);
  const built = build?.manifest.hosts ?? DEFAULT_HOSTS;
  const hosts = named
    ? asked.hosts
    : TARGETS.filter((target) => installed.includes(target) || built.includes(target.id));

  const project = examineProject(root, report);
  const examined = await Promise.all([
    ...hosts.map(async (target) => ({ target, checks: await examineHost(root, target.id, build, named) })),
    ...(named ? asked.outside : OUTSIDE_IDS).map((id) => examineOutside(root, id, build, named)),
  ]);
  return { project, targets: examined.filter(({ checks }) => checks.length > 0) };
}
