/** `opc page`. */
import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Reply } from "#cli/program.ts";
import type { Finding } from "#protocol/findings.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { interruptibly } from "#system/interrupt.ts";
import { plain } from "#system/terminal.ts";
import { readAction } from "../page/actions.ts";
import { withBrowser } from "../page/browser.ts";
import { type Page, visit } from "../page/visit.ts";

const WIDTHS = "320,768,1024,1440";
const SHOWN_TEXT = 4000;

export interface PageOptions {
  json?: boolean;
  widths?: string;
  do?: string[];
  follow?: string;
  screenshots?: string;
  exitZero?: boolean;
}

export async function page(addresses: string[], options: PageOptions): Promise<Reply> {
  const request = {
    urls: addresses.map(urlOf),
    widths: (options.widths ?? WIDTHS).split(",").map((width) => wholeNumber("--widths", width, 200, 4000)),
    actions: (options.do ?? []).map(readAction),
    follow: wholeNumber("--follow", options.follow ?? "0", 0, 100),
    screenshots: options.screenshots,
  };
  const value = await interruptibly((signal) => withBrowser(signal, (browser) => visit(browser, request)));
  const passes = options.exitZero || value.findings.every(({ severity }) => severity === "suggestion");
  const text = [...value.pages.map(describe), listed(value.findings)].join("\n\n");
  return { value, text: plain(text), exit: passes ? EXIT.ok : EXIT.failed };
}

/** Agents that may only read are allowed this command, so it is no way to the web or into other files. */
function urlOf(address: string): URL {
  const url = /^https?:\/\//i.test(address) && URL.canParse(address) ? new URL(address) : undefined;
  if (url && /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(url.hostname)) return url;
  const isFile = !url && /\.(html?|svg|png|jpe?g|webp|gif)$/i.test(address);
  if (isFile && statSync(address, { throwIfNoEntry: false })?.isFile()) return pathToFileURL(address);
  const message = isFile
    ? `There is no file ${address}. Check the path.`
    : `"${address}" is not a page on this machine. Give an address such as http://127.0.0.1:3000/, an HTML file or an image.`;
  throw new OpcError("usage", message, EXIT.usage);
}

function wholeNumber(flag: string, written: string, least: number, most: number): number {
  const number = /^\s*\d+\s*$/.test(written) ? Number(written) : Number.NaN;
  if (number >= least && number <= most) return number;
  throw new OpcError(
    "usage",
    `${flag} takes whole numbers from ${least} to ${most}, but was given "${written}".`,
    EXIT.usage,
  );
}

function describe({ url, title, text, controls, focus, console, measures, screenshots }: Page): string {
  const numbers = measures.map(({ width, scrollWidth, texts, contrast, textSize, targetSize }) =>
    [
      `At ${width} px: ${scrollWidth} px wide`,
      `${texts} texts`,
      contrast && `least contrast ${contrast}:1`,
      textSize && `smallest text ${textSize} px`,
      targetSize && `smallest target ${targetSize} px`,
    ]
      .filter(Boolean)
      .join(", "),
  );
  const shown = text.length > SHOWN_TEXT ? `${text.slice(0, SHOWN_TEXT)} [...]` : text;
  return [
    `${url}  ${title}`,
    shown.replace(/^/gm, "  "),
    `Controls: ${controls.join(", ") || "none"}`,
    ...(focus ? [`Focus: ${focus}`] : []),
    ...console,
    ...numbers,
    ...screenshots.map((file) => `Screenshot: ${file}`),
  ].join("\n");
}

function listed(findings: Finding[]): string {
  return findings.map(({ severity, problem }) => `${severity}: ${problem}`).join("\n") || "No findings.";
}
