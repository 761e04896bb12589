/** A `content` pattern, written as its source or as `/source/flags`. Throws a SyntaxError when it is broken. */
export function contentPattern(written: string): RegExp {
  const [, source = written, flags = ""] = /^\/(.+)\/([gimsu]*)$/s.exec(written) ?? [];
  return new RegExp(source, `${flags.replace(/[gm]/g, "")}m`);
}

/** Whether `text` fits a pattern in which `*` is any text. */
export function fits(pattern: string, text: string): boolean {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let from = first.length;
  for (const piece of middle) {
    const at = text.indexOf(piece, from);
    if (at === -1) return false;
    from = at + piece.length;
  }
  return text.length - from >= last.length && text.endsWith(last);
}
