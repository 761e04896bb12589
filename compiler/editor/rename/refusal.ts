import { OpcError } from "#system/errors.ts";

/** Why a step cannot be renamed, and what to do about it. */
export function refusal(reason: string): OpcError {
  return new OpcError("rename-refused", reason);
}
