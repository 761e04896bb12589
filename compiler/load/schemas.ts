import { Ajv, type ValidateFunction } from "ajv";
import { readPackageFile } from "../package-files.ts";

export type FileKind = "settings" | "role" | "gate" | "flow" | "policy" | "runbook" | "extension" | "scenario" | "eval";

/** The parts of a schema that messages are made from. */
export interface Shape {
  description?: string;
  type?: string | string[];
  properties?: Record<string, Shape>;
  required?: string[];
}

let ajv: Ajv | undefined;

export function shapeOf(kind: FileKind | "common"): Shape {
  return JSON.parse(readPackageFile(`schemas/${kind}.schema.json`));
}

/** Compiles a kind's schema when it is first needed. The schemas are opc's own, so Ajv's checks of them are off. */
export function validatorOf(kind: FileKind): ValidateFunction {
  ajv ??= new Ajv({
    allErrors: true,
    verbose: true,
    messages: false,
    strict: false,
    meta: false,
    validateSchema: false,
    ownProperties: true,
    code: { optimize: false },
  }).addSchema(shapeOf("common"), "common.schema.json");
  const key = `${kind}.schema.json`;
  return (ajv.getSchema(key) ?? ajv.addSchema(shapeOf(kind), key).getSchema(key)) as ValidateFunction;
}
