/**
 * The targets that bind people and CI as well as agents. What they write reads the rules from `.opc/dist/` each time
 * it runs, so no build has to refresh it, and it marks itself as opc's instead of keeping a record.
 */
import { findRepository } from "#workspace/git/repository.ts";
import type { Project } from "../../resolve/model.ts";
import type { AnyPlan } from "../plan.ts";
import type { OutsideId } from "../targets.ts";
import { installGitHooks, uninstallGitHooks } from "./git.ts";
import { installWorkflow, uninstallWorkflow } from "./github.ts";
import type { Outcome, Site } from "./site.ts";

interface OutsideTarget {
  title: string;
  install(site: Site, project: Project): Outcome;
  uninstall(site: Site): Outcome;
}

const OUTSIDE_TARGETS: Record<OutsideId, OutsideTarget> = {
  git: { title: "git", install: installGitHooks, uninstall: uninstallGitHooks },
  github: { title: "GitHub Actions", install: installWorkflow, uninstall: uninstallWorkflow },
};

/** For a project whose sources have no errors. */
export async function planOutsideInstall(root: string, id: OutsideId): Promise<AnyPlan> {
  const [{ resolve }, { Sources }] = await Promise.all([
    import("../../resolve/index.ts"),
    import("../../load/sources.ts"),
  ]);
  const [repository, { project }] = [await findRepository(root), resolve(root, new Sources(), {})];
  const outcome =
    repository && project
      ? OUTSIDE_TARGETS[id].install({ root, repository }, project)
      : { changes: [], problems: ["This project is not in a git repository. Run `git init` first."] };
  return planOf(id, outcome, outcome.afterwards === undefined);
}

export async function planOutsideUninstall(root: string, id: OutsideId): Promise<AnyPlan> {
  const repository = await findRepository(root);
  return planOf(
    id,
    repository ? OUTSIDE_TARGETS[id].uninstall({ root, repository }) : { changes: [], problems: [] },
    false,
  );
}

function planOf(
  id: OutsideId,
  { changes, problems, folders = [], afterwards = [] }: Outcome,
  refused: boolean,
): AnyPlan {
  return { target: { id, title: OUTSIDE_TARGETS[id].title, afterwards }, changes, problems, folders, refused };
}
