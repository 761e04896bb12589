/** One tab of the browser: going to a page, waiting for it, using it, and what its console says. */
import { setTimeout as sleep } from "node:timers/promises";
import { OpcError } from "#system/errors.ts";
import { readPackageFile } from "../package-files.ts";
import type { Browser } from "./browser.ts";

export const HEIGHT = 900;
const QUIET_MS = 250;
const LOADING_MS = 30_000;
/** A page that polls or streams is never quiet. */
const SETTLING_MS = 5000;

export interface Complaint {
  kind: "exception" | "error" | "dialog";
  text: string;
}

/** The members that are read here, of all the events together. */
interface Event {
  type: string;
  requestId: string;
  frameId: string;
  message: string;
  response: { status: number };
  exceptionDetails: { text: string; exception?: { description?: string } };
  args: { value?: unknown; description?: string }[];
  entry: { level: string; text: string; url?: string };
}

export class Tab {
  complaints: Complaint[] = [];
  /** Of the page itself. */
  status = 0;
  readonly #browser: Browser;
  readonly #session: string;
  readonly #frame: string;
  readonly #requests = new Set<string>();
  #loading = false;
  #lastBusy = 0;
  #world?: number;

  private constructor(browser: Browser, session: string, frame: string) {
    this.#browser = browser;
    this.#session = session;
    this.#frame = frame;
    browser.events.on(session, (method: string, event: Event) => this.#hear(method, event));
  }

  static async open(browser: Browser): Promise<Tab> {
    const { targetId } = await browser.send<{ targetId: string }>("Target.createTarget", { url: "about:blank" });
    const { sessionId } = await browser.send<{ sessionId: string }>("Target.attachToTarget", {
      targetId,
      flatten: true,
    });
    await browser.send("Browser.setDownloadBehavior", { behavior: "deny" });
    const tab = new Tab(browser, sessionId, targetId);
    await Promise.all(["Page", "Runtime", "Network", "Log"].map((domain) => tab.send(`${domain}.enable`)));
    return tab;
  }

  send<T = unknown>(method: string, params?: object): Promise<T> {
    return this.#browser.send<T>(method, params, this.#session);
  }

  #hear(method: string, event: Event): void {
    const isMain = event.frameId === this.#frame;
    if (method.startsWith("Network.")) this.#lastBusy = Date.now();
    switch (method) {
      case "Page.frameStartedLoading":
      case "Page.frameStoppedLoading":
        if (isMain) this.#loading = method === "Page.frameStartedLoading";
        break;
      case "Runtime.executionContextsCleared":
        this.#world = undefined;
        break;
      case "Network.requestWillBeSent":
        if (event.type !== "EventSource") this.#requests.add(event.requestId);
        break;
      case "Network.loadingFinished":
      case "Network.loadingFailed":
        this.#requests.delete(event.requestId);
        break;
      case "Network.responseReceived":
        if (isMain && event.type === "Document") this.status = event.response.status;
        break;
      case "Page.javascriptDialogOpening":
        this.complaints.push({ kind: "dialog", text: event.message });
        this.send("Page.handleJavaScriptDialog", { accept: true }).catch(() => {});
        break;
      case "Runtime.exceptionThrown": {
        const { text, exception } = event.exceptionDetails;
        this.complaints.push({ kind: "exception", text: exception?.description ?? text });
        break;
      }
      case "Runtime.consoleAPICalled":
        if (event.type !== "error" && event.type !== "assert") break;
        this.complaints.push({ kind: "error", text: event.args.map((it) => it.description ?? it.value).join(" ") });
        break;
      case "Log.entryAdded": {
        const { level, text, url = "" } = event.entry;
        // The browser asks for that file by itself.
        if (level === "error" && !url.endsWith("/favicon.ico"))
          this.complaints.push({ kind: "error", text: `${text} ${url}`.trim() });
      }
    }
  }

  resize(width: number): Promise<unknown> {
    const screen = { width, height: HEIGHT, deviceScaleFactor: 1, mobile: false };
    return this.send("Emulation.setDeviceMetricsOverride", screen);
  }

  /** Gives the reason, if the page could not be loaded. */
  async go(url: string): Promise<string | undefined> {
    this.#requests.clear();
    const { errorText } = await this.send<{ errorText?: string }>("Page.navigate", { url });
    if (errorText) return errorText;
    await this.settle();
    if (this.#loading) return `it was still loading after ${LOADING_MS / 1000} seconds`;
    return this.status >= 400 ? `HTTP ${this.status}` : undefined;
  }

  async settle(): Promise<void> {
    const began = Date.now();
    this.#lastBusy = began;
    const isBusy = (): boolean => this.#requests.size > 0 || Date.now() - this.#lastBusy < QUIET_MS;
    while (this.#loading && Date.now() - began < LOADING_MS) await sleep(25);
    const loaded = Date.now();
    while (isBusy() && Date.now() - loaded < SETTLING_MS) await sleep(25);
  }

  /** Calls a function of templates/page/inspect.js, in a world of its own that the page's scripts cannot change. */
  async ask<T>(name: string, ...args: unknown[]): Promise<T> {
    if (this.#world === undefined) {
      const made = await this.send<{ executionContextId: number }>("Page.createIsolatedWorld", {
        frameId: this.#frame,
      });
      this.#world = made.executionContextId;
      await this.#evaluate(readPackageFile("templates/page/inspect.js"));
    }
    return this.#evaluate<T>(`inspect.${name}(...${JSON.stringify(args)})`);
  }

  async #evaluate<T>(expression: string): Promise<T> {
    const request = { expression, contextId: this.#world, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails } = await this.send<{ result: { value: T } } & Partial<Event>>(
      "Runtime.evaluate",
      request,
    );
    if (!exceptionDetails) return result.value;
    throw new OpcError("page", `The page could not be measured: ${exceptionDetails.exception?.description}`);
  }

  /** As base64. With `whole`, the page down to that height, and otherwise what is in view. */
  async screenshot(whole?: { width: number; height: number }): Promise<string> {
    const area = whole && { captureBeyondViewport: true, clip: { x: 0, y: 0, scale: 1, ...whole } };
    return (await this.send<{ data: string }>("Page.captureScreenshot", { optimizeForSpeed: !whole, ...area })).data;
  }
}
