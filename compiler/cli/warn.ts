import { paint, plain } from "../../dist-templates/runtime/terminal.ts";

export function warn(message: string): void {
  process.stderr.write(`${paint("yellow", "warning:", process.stderr)} ${plain(message)}\n`);
}
