/** npm's `prepare`: builds `dist/`. It is plain JavaScript, because it may have to install what compiles the rest. */
import { execSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const npm = (command) => execSync(`npm ${command} --global=false`, { stdio: "inherit" });

// For `npm install --global GIT-URL`, npm prepares a temporary clone with `--global` still on. That installs none of
// the clone's dependencies, and leaves a link to the clone, which it then deletes, where the package is to go.
const { npm_config_global: isGlobal, npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isClone } = process.env;
if (isGlobal === "true" && isClone) {
  const place = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules/opc-flows");
  if (lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink() && realpathSync(place) === realpathSync(".")) {
    unlinkSync(place);
    mkdirSync(place);
  }
}

if (!existsSync("node_modules/tsx")) npm("install --include=dev --ignore-scripts --no-audit --no-fund");
npm("run --silent build");
