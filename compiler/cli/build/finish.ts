/** The part of `opc build` that needs no compiler. It is also bundled alone, so that an unchanged build starts quickly. */
import type { Reply } from "#cli/program.ts";
import { findRoot } from "#system/project.ts";
import { warn } from "#system/terminal.ts";
import type { Build } from "../../store/build.ts";
import { readCurrentBuild } from "../../store/dist-folder.ts";
import { refreshInstalled } from "../../store/refresh.ts";
import { succeeded, warningsOf } from "./replies.ts";

/** What a plain `opc build` prints. Undefined when it takes the full program: to compile, or to explain an error. */
export function unchangedBuild(): string | undefined {
  try {
    const root = findRoot();
    const current = root && readCurrentBuild(root);
    return current ? finishBuild(root, current, true).text : undefined;
  } catch {
    return undefined;
  }
}

export function finishBuild(root: string, made: Build, wasCurrent: boolean): Reply {
  const { refreshed, problems } = refreshInstalled(root, made);
  problems.forEach(warn);
  const lines = [`${wasCurrent ? ".opc/dist/ is up to date" : "Built .opc/dist/"}${warningsOf(made)}.`];
  for (const { target, changes } of refreshed) {
    const newHooks = changes.some(({ path }) => path === target.settings?.file);
    lines.push(`Refreshed what is installed for ${target.title}.${newHooks ? ` ${target.afterwards}` : ""}`);
  }
  return succeeded(made, lines.join("\n"));
}
