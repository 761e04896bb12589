/** The language server: each request of the protocol, and what answers it. */
import { fileURLToPath } from "node:url";
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type Connection,
  DidChangeWatchedFilesNotification,
  type InitializeParams,
  type InitializeResult,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type TextDocumentPositionParams,
  TextDocumentSyncKind,
  TextDocuments,
  type WorkspaceEdit,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { MAX_SOURCE_BYTES } from "#protocol/limits.ts";
import { explainError } from "#system/errors.ts";
import { readPackageFile } from "../package-files.ts";
import { askAt, type Question } from "./choices/index.ts";
import { completions, definition, hover } from "./features.ts";
import { fixOf } from "./fixes.ts";
import { Publisher, protocolDiagnostic } from "./publisher.ts";
import { renamable, rename } from "./rename/index.ts";
import type { FileEdits } from "./rename/plan.ts";
import { TextFile } from "./text-file.ts";
import { Workspace } from "./workspace.ts";

const CAPABILITIES: InitializeResult["capabilities"] = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: [".", "/", "'", '"'] },
  hoverProvider: true,
  definitionProvider: true,
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  renameProvider: { prepareProvider: true },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};
const WATCHED = "**/*.{yaml,yml,md}";

export function serve(connection: Connection): void {
  const workspace = new Workspace();
  const warn = (type: MessageType, message: string): void =>
    void connection.sendNotification(ShowMessageNotification.type, { type, message });
  const publisher = new Publisher(workspace, {
    publish: ({ uri, version }, diagnostics) => void connection.sendDiagnostics({ uri, version, diagnostics }),
    fail: (error) => warn(MessageType.Error, `opc could not check the project. ${explainError(error).message}`),
  });
  let client: InitializeParams["capabilities"] = {};

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    client = capabilities;
    workspace.setFolders(pathsOf(workspaceFolders ?? [{ uri: rootUri ?? "" }]));
    const { version } = JSON.parse(readPackageFile("package.json"));
    return { capabilities: CAPABILITIES, serverInfo: { name: "opc", version } };
  });
  connection.onInitialized(() => {
    if (client.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      void connection.client.register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: WATCHED }] });
    }
    if (!client.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const kept = workspace.folders.filter((folder) => !pathsOf(removed).includes(folder));
      workspace.setFolders([...kept, ...pathsOf(added)]);
    });
  });
  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const path of pathsOf(changes)) if (workspace.isSource(path)) publisher.noteChange(path, true);
  });
  followDocuments(connection, workspace, publisher);

  const fileOf = (document: { uri: string }): TextFile | undefined =>
    pathsOf([document]).map((path) => workspace.files.at(path))[0];
  const ask = ({ textDocument, position }: TextDocumentPositionParams): Question | undefined => {
    const file = fileOf(textDocument);
    const [project] = file && file.text.length <= MAX_SOURCE_BYTES ? workspace.projectsOf(file.path) : [];
    return file && project && askAt(project, file, file.offsetAt(position));
  };
  const answer = <Result>(respond: (question: Question) => Result) =>
    explained((params: TextDocumentPositionParams) => {
      const question = ask(params);
      return (question && respond(question)) ?? null;
    });
  const editOf = (files: FileEdits[]): WorkspaceEdit =>
    workspaceEdit(files, client.workspace?.workspaceEdit?.documentChanges === true);

  connection.onCompletion(answer(completions));
  connection.onHover(answer(hover));
  connection.onDefinition(answer((question) => definition(question, workspace.files)));
  connection.onCodeAction(
    explained(async ({ textDocument, range }: CodeActionParams) => {
      const file = fileOf(textDocument);
      if (!file) return [];
      return (await publisher.problemsOf(file)).flatMap((problem): CodeAction | [] => {
        const { line } = problem.diagnostic;
        const fix = range.start.line < line && line <= range.end.line + 1 && fixOf(problem.diagnostic, file);
        if (!fix) return [];
        const [diagnostics, edit] = [[protocolDiagnostic(problem, file)], editOf([{ file, edits: fix.edits }])];
        return { title: fix.title, kind: CodeActionKind.QuickFix, isPreferred: true, diagnostics, edit };
      });
    }),
  );
  connection.onPrepareRename(
    explained((params: TextDocumentPositionParams) => {
      const question = ask(params);
      renamable(question);
      return question?.around.file.rangeOf(question.word);
    }),
  );
  connection.onRenameRequest(
    explained(async (params: TextDocumentPositionParams & { newName: string }) => {
      const { files, inPack } = await rename(workspace, ask(params), params.newName);
      if (inPack)
        warn(
          MessageType.Warning,
          "The step is in a pack. Projects outside this workspace that name it must follow by hand.",
        );
      return editOf(files);
    }),
  );
  connection.listen();
}

function followDocuments(connection: Connection, { files }: Workspace, publisher: Publisher): void {
  const documents = new TextDocuments(TextDocument);
  documents.onDidChangeContent(({ document }) => {
    for (const path of pathsOf([document])) {
      files.hold(new TextFile(path, document.getText(), document));
      publisher.noteChange(path, false);
    }
  });
  const checkThoroughly = ({ document }: { document: TextDocument }): void => {
    for (const path of pathsOf([document])) publisher.noteChange(path, true);
  };
  documents.onDidOpen(checkThoroughly);
  documents.onDidSave(checkThoroughly);
  documents.onDidClose((event) => {
    for (const path of pathsOf([event.document])) files.release(path);
    checkThoroughly(event);
  });
  documents.listen(connection);
}

/** A buffer without a file, such as one side of a diff, has none. */
function pathsOf(places: readonly { uri: string }[]): string[] {
  return places.filter(({ uri }) => uri.startsWith("file:")).map(({ uri }) => fileURLToPath(uri));
}

/** With versions, an editor refuses edits to text that has changed since they were worked out. */
function workspaceEdit(files: FileEdits[], withVersions: boolean): WorkspaceEdit {
  const documentChanges = files.map(({ file, edits }) => ({
    textDocument: { uri: file.uri, version: file.version ?? null },
    edits: edits.map((edit) => file.textEdit(edit)),
  }));
  if (withVersions) return { documentChanges };
  return { changes: Object.fromEntries(documentChanges.map(({ textDocument, edits }) => [textDocument.uri, edits])) };
}

/** Whatever a handler throws reaches the editor as the message that the command line would print. */
function explained<Params, Result>(
  handler: (params: Params) => Result | Promise<Result>,
): (params: Params) => Promise<Result> {
  return async (params) => {
    try {
      return await handler(params);
    } catch (error) {
      if (process.env.OPC_DEBUG) console.error(error);
      throw new ResponseError(LSPErrorCodes.RequestFailed, explainError(error).message);
    }
  };
}
