/** Runs in the board's pages: keeps them current without a reload, and sends their forms. */
import { Idiomorph } from "idiomorph";

const POLL_MS = 1000;
const HIDDEN_POLL_MS = 4000;
/** However large a page, keeping it current takes no more than this share of the time. */
const BUSY_SHARE = 0.25;
const SETTLING_MS = 600;
const TOLD_MS = 8000;
const STOPPED =
  "The board has stopped, so this page is out of date. Run `opc ui`, and open the address that it prints.";
const RESTARTED = "The board was started again. Open the address that it printed, and this page goes on too.";

const element = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const tokenOf = (url: string): string => new URL(url).searchParams.get("token") ?? "";

let etag = "";
let latest = 0;
let poll: number | undefined;
let fade: number | undefined;

async function refresh(): Promise<void> {
  clearTimeout(poll);
  const turn = ++latest;
  const began = performance.now();
  const problem = await load(() => turn === latest).catch(() => STOPPED);
  if (turn !== latest) return;
  if (element("offline").textContent !== problem) element("offline").textContent = problem;
  const pause = Math.max(document.hidden ? HIDDEN_POLL_MS : POLL_MS, (performance.now() - began) / BUSY_SHARE);
  poll = setTimeout(refresh, Math.min(pause, 10_000));
}

/** Gives what is wrong, or "". */
async function load(isWanted: () => boolean): Promise<string> {
  const response = await fetch(location.href, { headers: { "if-none-match": etag } });
  if (response.status === 304) return "";
  if (response.status === 403) return RESTARTED;
  const text = await response.text();
  if (!response.headers.has("etag")) return text;
  if (!isWanted()) return "";
  etag = response.headers.get("etag") ?? "";
  show(new DOMParser().parseFromString(text, "text/html"));
  return "";
}

/** What the person has typed, chosen or unfolded stays as it is. */
function show(page: Document): void {
  const focused = document.activeElement;
  const forms = (of: Document): string => Array.from(of.forms, (form) => form.getAttribute("id")).join();
  if (forms(document) !== forms(page)) ignoreClicks();
  document.title = page.title;
  const icon = (of: Document): HTMLLinkElement => of.querySelector("link[rel=icon]") as HTMLLinkElement;
  if (icon(document).href !== icon(page).href) icon(document).href = icon(page).href;
  Idiomorph.morph(element("board"), page.getElementById("board"), {
    callbacks: {
      beforeNodeMorphed: (node) => !(node instanceof Element && node.matches("input, textarea, select")),
      beforeAttributeUpdated: (name) => name !== "open" && name !== "aria-busy",
    },
  });
  if (focused && !focused.isConnected) document.querySelector("main")?.focus({ preventScroll: true });
}

/** A click that was meant for one question must not land on another that has just taken its place. */
function ignoreClicks(): void {
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), SETTLING_MS);
}

/** A refusal stays until the next action, or a click on it. */
function tell(words: string, ok: boolean): void {
  clearTimeout(fade);
  Object.assign(element("told"), { textContent: words, className: ok ? "good" : "bad" });
  if (ok) fade = setTimeout(() => tell("", false), TOLD_MS);
}

async function send(form: HTMLFormElement, button: HTMLElement | null): Promise<void> {
  const question = button?.dataset.confirm;
  if (form.ariaBusy || (question && !confirm(question))) return;
  const body = new URLSearchParams([...new FormData(form, button)] as string[][]);
  form.ariaBusy = "true";
  tell("", false);
  try {
    // `form.action` would be a button of that name.
    const response = await fetch(form.getAttribute("action") ?? "", { method: "POST", body });
    tell(await response.text(), response.ok);
    if (response.ok) form.reset();
  } catch {
    tell("The board did not answer, so this may not have been recorded. What you typed is still here.", false);
  }
  form.ariaBusy = null;
  await refresh();
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  void send(event.target as HTMLFormElement, event.submitter);
});
document.addEventListener("visibilitychange", () => document.hidden || refresh());
element("told").addEventListener("click", () => getSelection()?.isCollapsed && tell("", false));

// After a restart the token is new. The first tab that has it passes it to the others, which keep what was typed in them.
const tabs = new BroadcastChannel("token");
tabs.postMessage(tokenOf(location.href));
tabs.addEventListener("message", ({ data: token }) => {
  if (token === tokenOf(location.href)) return;
  const url = new URL(location.href);
  url.searchParams.set("token", token);
  history.replaceState(null, "", url);
  void refresh();
});

poll = setTimeout(refresh, POLL_MS);
