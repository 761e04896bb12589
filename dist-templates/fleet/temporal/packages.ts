/** Loads the optional packages, from beside opc or from the project. */
import { createRequire } from "node:module";
import { join } from "node:path";
import { EXIT, ifPossible, OpcError } from "#system/errors.ts";

/** As in package.json. A bundle of workflows runs only on the very version that made it. */
const VERSION = "1.28.0";
const NEEDED = { client: ["client"], worker: ["client", "worker"] };

interface Packages {
  client: typeof import("@temporalio/client");
  worker: typeof import("@temporalio/worker");
}

export function requirePackages(root: string, role: keyof typeof NEEDED): NodeJS.Require {
  const names = NEEDED[role].map((name) => `@temporalio/${name}`);
  const places = [import.meta.url, join(root, "package.json")].map((from) => createRequire(from));
  const versionsAt = (place: NodeJS.Require): unknown[] =>
    names.map((name) => ifPossible(() => place(`${name}/package.json`).version));
  const found = places.find((place) => versionsAt(place).every((version) => version === VERSION));
  if (found) return found;
  const other = places.flatMap(versionsAt).find((version) => version !== undefined && version !== VERSION);
  const message = [
    `This needs Temporal's packages, which opc does not install by itself${other ? `, in version ${VERSION} and not ${other}` : ""}. Install them beside opc:`,
    `  npm install --global ${names.map((name) => `${name}@${VERSION}`).join(" ")}`,
    "If opc is a dependency of your project, use --save-dev in the place of --global.",
  ];
  throw new OpcError("no-temporal", message.join("\n"), EXIT.usage);
}

export function loadPackage<Name extends keyof Packages>(root: string, name: Name): Packages[Name] {
  return requirePackages(root, name)(`@temporalio/${name}`);
}
