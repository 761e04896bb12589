import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createProtocolConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { fileText } from "./sandbox.ts";

/** Marks the cursor in a text. */
export const CURSOR = "‸";

/** The editor's side of the protocol, on a sandbox. Files are named from its root. */
export class Editor {
  /** The latest diagnostics of each file. */
  published = new Map();
  messages = [];
  #documents = new Map();
  #waiting = new Map();

  constructor(sandbox, input, output) {
    this.sandbox = sandbox;
    this.connection = createProtocolConnection(new StreamMessageReader(input), new StreamMessageWriter(output));
    this.connection.onNotification("textDocument/publishDiagnostics", ({ uri, version, diagnostics }) => {
      this.published.set(this.nameOf(uri), diagnostics);
      this.#waiting.get(`${uri} ${version}`)?.(diagnostics);
    });
    this.connection.onNotification("window/showMessage", ({ message }) => this.messages.push(message));
    this.connection.listen();
  }

  async start() {
    const workspaceFolders = [{ uri: this.uriOf("."), name: "workspace" }];
    const capabilities = { workspace: { workspaceEdit: { documentChanges: true } } };
    await this.connection.sendRequest("initialize", { processId: null, rootUri: null, capabilities, workspaceFolders });
    await this.connection.sendNotification("initialized", {});
    return this;
  }

  uriOf(name) {
    return pathToFileURL(this.sandbox.path(name)).href;
  }

  nameOf(uri) {
    return relative(this.sandbox.root, fileURLToPath(uri));
  }

  /** Opens the file with this text, or puts the text into it. Gives the cursor's place, and its diagnostics to come. */
  type(name, marked = readFileSync(this.sandbox.path(name), "utf8")) {
    const uri = this.uriOf(name);
    const written = fileText(marked);
    const text = written.replace(CURSOR, "");
    const known = this.#documents.get(uri);
    const version = (known?.version ?? 0) + 1;
    const document = TextDocument.create(uri, "yaml", version, text);
    this.#documents.set(uri, document);
    const diagnostics = new Promise((settle) => this.#waiting.set(`${uri} ${version}`, settle));
    if (known) this.notify("textDocument/didChange", { textDocument: { uri, version }, contentChanges: [{ text }] });
    else this.notify("textDocument/didOpen", { textDocument: { uri, languageId: "yaml", version, text } });
    return { place: { textDocument: { uri }, position: document.positionAt(written.indexOf(CURSOR)) }, diagnostics };
  }

  close(name) {
    this.#documents.delete(this.uriOf(name));
    this.notify("textDocument/didClose", { textDocument: { uri: this.uriOf(name) } });
  }

  notify(method, params) {
    this.connection.sendNotification(method, params);
  }

  ask(request, name, marked, more = {}) {
    return this.connection.sendRequest(`textDocument/${request}`, { ...this.type(name, marked).place, ...more });
  }

  /** The text of a file with these edits, which is not kept. */
  edited(uri, edits) {
    const onDisk = () =>
      TextDocument.create(uri, "yaml", 0, new TextDecoder().decode(readFileSync(fileURLToPath(uri))));
    return TextDocument.applyEdits(this.#documents.get(uri) ?? onDisk(), edits);
  }

  /** The text of each file that a workspace edit changes. */
  applied({ documentChanges }) {
    const texts = documentChanges.map(({ textDocument: { uri }, edits }) => [
      this.nameOf(uri),
      this.edited(uri, edits),
    ]);
    return Object.fromEntries(texts);
  }
}
