/** Starts the machine's own Chromium without a window, and speaks its DevTools protocol over a pipe. */
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import type { Readable, Writable } from "node:stream";
import { OpcError } from "#system/errors.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];
/** Where macOS and Windows keep them, off the PATH. */
const APPLICATIONS = [
  ...["Google Chrome", "Chromium", "Microsoft Edge"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
  ...["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"].flatMap((file) =>
    [process.env.PROGRAMFILES, process.env["PROGRAMFILES(X86)"]].flatMap((folder) =>
      folder ? join(folder, file) : [],
    ),
  ),
];
const FLAGS = [
  ..."--headless --remote-debugging-pipe --disable-gpu --hide-scrollbars --force-color-profile=srgb".split(" "),
  ..."--no-first-run --disable-background-networking --disable-component-update --disable-sync".split(" "),
  ..."--disable-extensions --disable-dev-shm-usage --use-mock-keychain --password-store=basic".split(" "),
];
const ANSWER_MS = 60_000;

export interface Browser {
  send<T = unknown>(method: string, params?: object, sessionId?: string): Promise<T>;
  /** Each event is emitted under the id of its session, with its method and its parameters. */
  events: EventEmitter;
}

export class NoBrowser extends OpcError {
  constructor(problem: string) {
    super("no-browser", `${problem}\nInstall Chromium or Chrome, or set OPC_BROWSER to the path of one.`);
  }
}

function findBrowser(): string {
  const named = process.env.OPC_BROWSER;
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const places = (name: string): string[] => folders.map((folder) => resolve(folder, name));
  const found = (named ? places(named) : [...NAMES.flatMap(places), ...APPLICATIONS]).find((file) => existsSync(file));
  if (!found) throw new NoBrowser(named ? `There is no browser at ${named}.` : "No browser was found.");
  return found;
}

export async function withBrowser<T>(signal: AbortSignal, work: (browser: Browser) => Promise<T>): Promise<T> {
  const program = findBrowser();
  const profile = mkdtempSync(join(tmpdir(), "opc-page-"));
  // Chromium refuses to start as root with its sandbox on.
  const flags = [...FLAGS, `--user-data-dir=${profile}`, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  const child = spawn(program, flags, { stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"], signal });
  const [, , errors, input, output] = child.stdio as [null, null, Readable, Writable, Readable];
  let complaint = "";
  errors.on("data", (chunk) => {
    complaint = `${complaint}${chunk}`.slice(-1000);
  });
  const ended = once(child, "exit").catch((error: Error) => {
    complaint = error.message;
  });
  const browser = connect(input, output);
  try {
    const died = ended.then(() => Promise.reject(new NoBrowser(`${program} ended early. ${complaint.trim()}`)));
    return await Promise.race([work(browser), died]);
  } finally {
    // It quits when its pipe is closed.
    input.end();
    const impatience = setTimeout(() => child.kill("SIGKILL"), 5000);
    await ended;
    clearTimeout(impatience);
    for (const stream of [errors, output]) stream.destroy();
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }
}

/** Messages are JSON, each ended by a zero byte. */
function connect(input: Writable, output: Readable): Browser {
  const events = new EventEmitter();
  const answers = new EventEmitter();
  let rest = "";
  let sent = 0;
  for (const stream of [input, output]) stream.on("error", () => {});
  output.setEncoding("utf8").on("data", (chunk: string) => {
    const messages = chunk.split("\0");
    messages[0] = rest + messages[0];
    rest = messages.pop() ?? "";
    for (const message of messages.map((text) => JSON.parse(text))) {
      if (message.id) answers.emit(String(message.id), message);
      else if (message.sessionId) events.emit(message.sessionId, message.method, message.params);
    }
  });

  async function send<T>(method: string, params: object = {}, sessionId?: string): Promise<T> {
    const id = ++sent;
    input.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const [{ result, error }] = await once(answers, String(id), { signal: AbortSignal.timeout(ANSWER_MS) }).catch(
      () => [{ error: { message: `no answer in ${ANSWER_MS / 1000} seconds` } }],
    );
    if (error) throw new OpcError("page", `The browser could not look at the page (${method}: ${error.message}).`);
    return result;
  }
  return { send, events };
}
