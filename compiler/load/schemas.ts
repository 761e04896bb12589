import { readPackageFile } from "../package-files.ts";

export type FileKind = "settings" | "role" | "gate" | "flow" | "policy" | "runbook" | "extension" | "scenario" | "eval";

/** The parts of a schema that messages are made from. */
export interface Shape {
  description?: string;
  type?: string | string[];
  properties?: Record<string, Shape>;
  required?: string[];
}

export function shapeOf(kind: FileKind | "common"): Shape {
  return JSON.parse(readPackageFile(`schemas/${kind}.schema.json`));
}
