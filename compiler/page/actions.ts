/** `--do`: what a user does on a page, with real mouse and key events. */
import { EXIT, OpcError } from "#system/errors.ts";
import type { Tab } from "./tab.ts";

const KEY_CODES: Record<string, number> = {
  ...{ Backspace: 8, Tab: 9, Enter: 13, Escape: 27, Space: 32, End: 35, Home: 36 },
  ...{ ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Delete: 46 },
};

export type Action = (tab: Tab) => Promise<void>;

export function readAction(written: string): Action {
  const [, verb, rest = ""] = /^(\w+) *(.*)$/s.exec(written.trim()) ?? [];
  const [, field, text = ""] = /^([^=]+)=(.*)$/s.exec(rest) ?? [];
  if (verb === "click" && rest) return (tab) => click(tab, rest, false);
  if (verb === "press" && Object.hasOwn(KEY_CODES, rest)) return (tab) => press(tab, rest);
  if (verb === "reload" && !rest) return (tab) => tab.send("Page.reload").then(() => {});
  if (verb === "type" && field) {
    return async (tab) => {
      await click(tab, field, true);
      if (!(await tab.ask<boolean>("replace", text))) await tab.send("Input.insertText", { text });
    };
  }
  const keys = Object.keys(KEY_CODES).join(", ");
  const message = `--do takes "click LABEL", "type LABEL=TEXT", "press KEY" or "reload", but was given "${written}". The keys are ${keys}.`;
  throw new OpcError("usage", message, EXIT.usage);
}

async function click(tab: Tab, label: string, isField: boolean): Promise<void> {
  const point = await tab.ask<{ x: number; y: number } | null>("find", label, isField);
  if (!point) {
    const { controls } = await tab.ask<{ controls: string[] }>("content");
    throw new OpcError(
      "page",
      `Nothing on the page is called "${label}". It has: ${controls.join(", ") || "no controls"}.`,
    );
  }
  for (const type of ["mousePressed", "mouseReleased"]) {
    await tab.send("Input.dispatchMouseEvent", { type, ...point, button: "left", clickCount: 1 });
  }
}

async function press(tab: Tab, code: string): Promise<void> {
  const key = { code, key: code === "Space" ? " " : code, windowsVirtualKeyCode: KEY_CODES[code] };
  await tab.send("Input.dispatchKeyEvent", { type: "keyDown", ...key, text: { Enter: "\r", Space: " " }[code] });
  await tab.send("Input.dispatchKeyEvent", { type: "keyUp", ...key });
}
