import { styleText } from "node:util";
import { singleQuoted } from "#protocol/quoting.ts";

/** Text from a model, a command or a file, with every character that could drive a terminal made visible. */
export function plain(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, (found) => `\\u{${found.charCodeAt(0).toString(16)}}`);
}

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** Colours text for a terminal. In a pipe, or under NO_COLOR, it stays as it is. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return stream.isTTY && !process.env.NO_COLOR ? styleText(style, text, { validateStream: false }) : text;
}

const ESCAPE = "\u001b";

const COLOUR_CODE = new RegExp(`${ESCAPE}\\[[\\d;]*m`, "g");

/** Outside text that is safe to show. A command's colours are dropped, as they would be noise once made visible. */
export function readable(text: string): string {
  return plain(text.replace(COLOUR_CODE, ""));
}

export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  return length < 1 ? "" : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function oneLine(text: string, length = 120): string {
  return shorten(readable(text).replace(/\s+/g, " ").trim(), length);
}

/** The most of one line of outside text that is shown. */
export const LINE_LENGTH = 400;

/** The first line and the last few: a command's output has its news at the end. */
export function excerpt(text: string, most: number): string[] {
  const lines = readable(text).trim().split("\n");
  const shown =
    lines.length > most
      ? [lines[0] ?? "", `[${lines.length - most + 1} lines left out]`, ...lines.slice(2 - most)]
      : lines;
  return shown.map((line) => shorten(line, LINE_LENGTH));
}

/** A word as it must be typed in a shell. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : singleQuoted(plain(word));
}

export function warn(message: string): void {
  process.stderr.write(`${paint("yellow", "warning:", process.stderr)} ${plain(message)}\n`);
}
