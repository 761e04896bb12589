import { HOOK_PROGRAM } from "#hooks/installed.ts";
import { render } from "../templates.ts";

/** Given a file without an extension, Node would ask the project's package.json what it is, and fail if that is broken. */
const LOADER = 'eval(require("fs").readFileSync(process.argv[1],"utf8"))';

/** Rules name many programs, which a project's spelling checker does not know. */
export const NO_SPELL_CHECK = "cspell:disable";

/** A script of the hook folder. Its template starts Node as `node -e {{sh loader}} PATH/{{program}}`. */
export function shellScript(template: string, values: object): string {
  return render(template, { ...values, program: HOOK_PROGRAM, loader: LOADER }).replace(
    "\n",
    `\n# ${NO_SPELL_CHECK}\n`,
  );
}
