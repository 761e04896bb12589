/** A TOML basic string. JSON's escapes are TOML's too, but TOML also forbids a raw DEL and half a surrogate pair. */
export function tomlString(text: string): string {
  return JSON.stringify(text.replace(/\p{Cs}/gu, "\ufffd")).replaceAll("\x7f", "\\u007f");
}
