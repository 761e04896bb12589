/** The user's own flows, roles and runbooks, for every project. Only builds for one run read them. */
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

export function personalFolder(): string {
  const { XDG_CONFIG_HOME: configured = "" } = process.env;
  return join(isAbsolute(configured) ? configured : join(homedir(), ".config"), "opc");
}
