import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Dialect } from "#hosts/dialect.ts";
import { HOW_TO_BUILD } from "#system/get-package.ts";
import { DIST_FOLDER } from "#system/project.ts";

/** The dialect, adding how to get the build to any reply that tells the agent to run a program which `root` lacks. */
export function sayingHowToBuild(dialect: Dialect, root: string): Dialect {
  const complete = (text: string): string =>
    text.includes("opc.mjs") && !existsSync(join(root, DIST_FOLDER, "opc.mjs"))
      ? `${text}\nThis checkout has no build of opc yet, and that command needs one. ${HOW_TO_BUILD}`
      : text;
  return {
    ...dialect,
    refuse: (decision, reason) => dialect.refuse(decision, complete(reason)),
    warn: (text) => dialect.warn(complete(text)),
    hold: (reason) => dialect.hold(complete(reason)),
    brief: (text) => dialect.brief(complete(text)),
  };
}
