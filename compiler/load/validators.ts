/** Ajv's validator of each kind of file. The bundle holds them ready-made in the place of this module. */
import { Ajv, type Options, type ValidateFunction } from "ajv";
import { type FileKind, shapeOf } from "./schemas.ts";

/** The schemas are opc's own, so Ajv's checks of them are off. */
export function newAjv(code?: Options["code"]): Ajv {
  return new Ajv({
    allErrors: true,
    verbose: true,
    messages: false,
    strict: false,
    meta: false,
    validateSchema: false,
    ownProperties: true,
    code,
  }).addSchema(shapeOf("common"), "common.schema.json");
}

let ajv: Ajv | undefined;

export function validatorOf(kind: FileKind): ValidateFunction {
  ajv ??= newAjv({ optimize: false });
  const key = `${kind}.schema.json`;
  return (ajv.getSchema(key) ?? ajv.addSchema(shapeOf(kind), key).getSchema(key)) as ValidateFunction;
}
