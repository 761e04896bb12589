/** HTML in which every inserted string is text. Only what `html` made itself goes in as markup. */
import { markupText } from "#protocol/quoting.ts";
import { readable } from "#system/terminal.ts";
import { shareable } from "./shareable.ts";

export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

export function html(pieces: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(pieces.map((piece, index) => piece + sourceOf(contents[index])).join(""));
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === "object") return content.map(sourceOf).join("");
  if (content === undefined || content === false) return "";
  return markupText(readable(shareable(String(content))));
}
