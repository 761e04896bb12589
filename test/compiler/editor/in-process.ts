import { PassThrough } from "node:stream";
import { createConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { serve } from "#compiler/editor/server.ts";
import { Editor } from "#support/editor.ts";

export const SHIP = ".opc/flows/ship.yaml";

/** An editor whose server runs in this process. */
export function editorOn(sandbox) {
  const [up, down] = [new PassThrough(), new PassThrough()];
  serve(createConnection(new StreamMessageReader(up), new StreamMessageWriter(down)));
  return new Editor(sandbox, down, up).start();
}
