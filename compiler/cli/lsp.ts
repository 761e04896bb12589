import { createConnection } from "vscode-languageserver/node";
import { EXIT, OpcError } from "#system/errors.ts";
import { serve } from "../editor/server.ts";

/** The process ends when the editor says so, or closes its input. */
export function lsp(): void {
  if (process.stdin.isTTY) {
    const message = "An editor starts this command, and talks to it. docs/editors.md has the set-up for each.";
    throw new OpcError("usage", message, EXIT.usage);
  }
  serve(createConnection(process.stdin, process.stdout));
}
