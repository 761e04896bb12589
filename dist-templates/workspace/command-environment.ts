import { resolve } from "node:path";
import { OpcError } from "#system/errors.ts";
import { neutralEnvironment } from "./git/run.ts";

/** With `CI` set, test runners run once instead of watching, and installers ask nothing. */
export function commandEnvironment(cwd: string, run?: { folder: string; trunk?: string }): NodeJS.ProcessEnv {
  // The full `opc` has put its own path in this process's environment.
  const own = run && {
    OPC_CLI: process.env.OPC_CLI ?? resolve(run.folder, "../../dist/opc.mjs"),
    OPC_TRUNK: run.trunk ?? "",
  };
  return { CI: "1", ...neutralEnvironment(), PWD: cwd, ...own };
}

/** Linux refuses a longer variable. */
const MAX_VARIABLE_BYTES = 128 * 1024;

export function checkEnvironment(env: Record<string, string>): void {
  for (const [name, value] of Object.entries(env)) {
    const tooLong = Buffer.byteLength(`${name}=${value}`) >= MAX_VARIABLE_BYTES;
    if (!tooLong && !value.includes("\0")) continue;
    const problem = tooLong ? "is longer than 128 KB" : "holds a zero byte";
    throw new OpcError(
      "command",
      `The variable ${name} ${problem}, which no system accepts. Pass it through \`stdin\`.`,
    );
  }
}
