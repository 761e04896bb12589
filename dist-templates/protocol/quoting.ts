/** Any text as one word of a shell line. */
export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** Any text as text in HTML or SVG, inside an attribute too. */
export function markupText(text: string): string {
  return text.replace(/[&<>"']/g, (found) => `&#${found.charCodeAt(0)};`);
}

/** A TOML basic string. JSON's escapes are TOML's too, but TOML also forbids a raw DEL and half a surrogate pair. */
export function tomlString(text: string): string {
  return JSON.stringify(text.replace(/\p{Cs}/gu, "\ufffd")).replaceAll("\x7f", "\\u007f");
}
