import { createHash } from "node:crypto";

export const DIGEST_LENGTH = 64;

export function digest(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}
