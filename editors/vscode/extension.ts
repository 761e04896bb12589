/** Starts `opc lsp`, which does all the work. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient, type ServerOptions, TransportKind } from "vscode-languageclient/node";

const PACKAGED = "node_modules/opc-flows/dist/opc.js";

let client: LanguageClient | undefined;

export async function activate({ subscriptions }: ExtensionContext): Promise<void> {
  subscriptions.push(
    commands.registerCommand("opc.restart", start),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("opc.path") && start()),
  );
  await start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.dispose();
}

async function start(): Promise<void> {
  await deactivate();
  // By name and not by language, since other extensions claim some YAML files as their own.
  const documentSelector = [{ scheme: "file", pattern: "**/*.{yaml,yml,md}" }];
  client = new LanguageClient("opc", "opc", serverOptions(), { documentSelector });
  await client.start().catch(() => {
    void window.showErrorMessage("`opc lsp` did not start. Install or update the package opc-flows, or set opc.path.");
  });
}

/** The workspace's own opc comes before the PATH's, so that the editor agrees with `opc check` there. */
function serverOptions(): ServerOptions {
  const chosen = workspace.getConfiguration("opc").get<string>("path");
  const own = workspace.workspaceFolders?.map(({ uri }) => join(uri.fsPath, PACKAGED)).find(existsSync);
  const launch = { args: ["lsp"], transport: TransportKind.stdio };
  if (!chosen && own) return { module: own, ...launch };
  const command = chosen || "opc";
  // On Windows npm's commands are batch files, which only a shell starts.
  const shell = process.platform === "win32";
  return { command: shell && chosen ? `"${command}"` : command, options: { shell }, ...launch };
}
