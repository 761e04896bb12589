/** Every stored kind carries the number of its format. One that is too new is refused, never skipped or overwritten. */
import { isRecord } from "#protocol/json.ts";
import { SCRIPT_FORMAT } from "#protocol/limits.ts";
import { OpcError } from "./errors.ts";

const UPGRADE = "Upgrade the opc-flows package, then run `opc build`.";

/** `name` begins the sentence, and `kind` says which format is meant. `stored` may be anything that JSON gave. */
export function refuseNewer(stored: unknown, known: number, name: string, kind: string): void {
  const format = isRecord(stored) ? Number(stored.format) : Number.NaN;
  if (!(format > known)) return;
  const message = `${name} was written by a newer opc (${kind} format ${format}; this one reads ${known}). ${UPGRADE}`;
  throw new OpcError("newer-format", message);
}

/** Reads the format from the text of the script's `meta`, because a newer script may not even run here. */
export function refuseNewerScript(source: string, name: string): void {
  const meta = /^export const meta = \{(?:.*\};$|[\s\S]*?^\};$)/m.exec(source.replaceAll("\r\n", "\n"))?.[0] ?? "";
  const format = /\bformat: (\d+)/.exec(meta.replace(/"(?:[^"\\]|\\.)*"/g, '""'))?.[1];
  refuseNewer({ format }, SCRIPT_FORMAT, name, "script");
}
