/** Credentials with no form of their own, which are known by the name that they are given to or by their place. */
import { isPlaceholder, isSecretName } from "#protocol/credentials.ts";
import { looksRandom } from "./randomness.ts";
import type { Secret } from "./shapes.ts";

/** `NAME = "value"`, `"name": "value"`, `name: Type = 'value'`, `get("NAME", "value")`, `env.NAME || "value"`. */
const QUOTED =
  /(?<![\w.-])(?<name>[A-Za-z_$][\w.$-]{1,80})(?:["'][\])]?)?[ \t]*(?::[ \t]*&?(?:'static )?[\w.]{1,30}[ \t]*=|[ \t]string[ \t]*=|:=|=>|[:=,(]|\|\||\?\?|(?<=\) ?)(?:\{|or\b|\.(?:unwrap_or|orElse)\())(?=\s{0,40}[a-z@]?(["'`])(?<value>[^\s"'`]{1,500})\2)/dg;
/** `NAME=value`, `name: value` and `<name>value<`, in files where text needs no quotes. */
const BARE =
  /(?<![\w.-])(?<name>[A-Za-z_][\w.-]{1,80})(?:=|[ \t]+=[ \t]+|:[ \t]+|>)(?<value>[^\s"'`<]{1,500})(?=[ \t]*(?:$|#|<\/|\\$))/dgm;
/** `?name=value` in a URL, `;Name=value` in a connection string, `--name value` and `${NAME:-value}` in a command. */
const EMBEDDED =
  /(?<=[?&;]|\s--|\$\{)(?<name>[A-Za-z_][\w-]{1,80})(?:=|:-|(?<=\s--[\w-]{2,81}) )["']?(?<value>[^\s"'`;&<>(){}\\]{1,500})/dg;
/** The address of a badge or a picture is meant to be shown, with its token. */
const PICTURE = /(?:badge|shields\.io|\.(?:svg|png|jpe?g|gif|webp)\?)[^\s"'`]*(?<=[?&])$/i;
/** A secret that is known by its place: after the user in a login, or as the key that signs something. */
const BY_POSITION = [
  /\bcurl\b.{0,200}?\s(?:-u|--user)[ =]?["']?[^\s:"']{1,100}:(?<value>[^\s"']{1,500})/dg,
  /(?:\b(?:jwt|JWT)\.(?:sign|verify|encode|decode)|\bcreateHmac|[bB]asic_?[aA]uth|\.login|\bauth=)\((?:\{[^{}\n]{0,200}\}|[^,(){\n]{1,100}),[ \t]*["'](?<value>[^\s"']{1,500})["']/dg,
  /\bgetConnection\([^,\n]{1,200},[^,\n]{1,100},[ \t]*"(?<value>[^\s"]{1,500})"/dg,
];
const NEEDS_NO_QUOTES =
  /(^|\/)(\.?env(rc|\.[\w.-]+)?|[^/]*\.(env|ya?ml|properties|ini|cfg|conf|sh|bash|zsh|xml|md|txt|mk)|Dockerfile[^/]*|Makefile|credentials|\.(npmrc|pypirc|netrc))$/;

/** Names that hold a digest of a secret, or a key or token that opens nothing. */
const OPENS_NOTHING =
  /hash|digest|sha\d|checksum|fingerprint|encrypted|cipher|csrf|xsrf|pag(?:e|ination).?token|(?:next|continuation|sync).?token|token.?(?:address|mint)|(?:idempotency|storage|object|row|site|pub|routing|message|i18n|translation|host|hex|search).?key/i;
/** A reference to something else, a password hash, or an encrypted value. */
const NOT_THE_SECRET = /\$[{(]|\{\{|^\$|^[.~]?\/[\w.-]+\/|:\/\/|^ENC[[(]|^(?:pk_|0x[\da-f]{40}$)|\.\.\./i;

/** The files of local settings that tools load, and not the templates of them that are meant to be committed. */
function isEnvFile(path: string): boolean {
  return (
    /(^|\/)\.env(\.[\w.-]+)?$/i.test(path) &&
    !/\.(example|sample|template|tmpl|tpl|dist|defaults|schema|vault|test|ci)\b/.test(path)
  );
}

export function secretsByPosition(text: string): Secret[] {
  return BY_POSITION.flatMap((pattern) => [...text.matchAll(pattern)]).flatMap(({ groups, indices }): Secret[] => {
    const value = groups?.value ?? "";
    if (NOT_THE_SECRET.test(value) || !looksRandom(value)) return [];
    const [start = 0, end = 0] = indices?.groups?.value ?? [];
    return [{ kind: "a password or a signing key", start, end, commonInTests: true }];
  });
}

export function secretsByName(path: string, text: string): Secret[] {
  const matches = [
    ...text.matchAll(QUOTED),
    ...text.matchAll(EMBEDDED),
    ...(NEEDS_NO_QUOTES.test(path) ? text.matchAll(BARE) : []),
  ];
  const inEnvFile = isEnvFile(path);
  return matches.flatMap(({ groups: { name = "", value = "" } = {}, index, indices }): Secret[] => {
    if (!isSecretName(name) || OPENS_NOTHING.test(name) || NOT_THE_SECRET.test(value)) return [];
    if (PICTURE.test(text.slice(Math.max(0, index - 300), index))) return [];
    // What stands in a .env is in use, however weak it is.
    const isSecret = inEnvFile
      ? value.length >= 4 && !isPlaceholder(value) && !/^(\d+|your.*)$/i.test(value)
      : looksRandom(value);
    const [start = 0, end = 0] = indices?.groups?.value ?? [];
    return isSecret ? [{ kind: `the value of ${name}`, start, end, commonInTests: true }] : [];
  });
}
