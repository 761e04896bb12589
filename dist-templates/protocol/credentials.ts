/** What a credential looks like. Every repeat is bounded or ends its pattern, so a search takes linear time. */

export interface CredentialShape {
  /** Reads well after "This looks like". */
  kind: string;
  /** Where it has a group named `secret`, that group is the credential and the rest is its context. */
  pattern: RegExp;
}

export const CREDENTIAL_SHAPES: readonly CredentialShape[] = [
  { kind: "a GitHub token", pattern: /gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,}/dg },
  { kind: "a GitLab token", pattern: /gl(?:pat|dt|rt|ptt|cbt|oas)-[\w-]{20,}(?:\.\w+){0,2}/dg },
  { kind: "an AWS access key", pattern: /A[KS]IA[A-Z0-9]{16}(?![A-Za-z0-9])/dg },
  {
    kind: "an AWS secret key",
    pattern: /(?:aws_?)?secret_?access_?key[\\"' ]{0,4}[:=][\\"' ]{0,4}(?<secret>[A-Za-z0-9+/]{40,})/dgi,
  },
  { kind: "a Slack token", pattern: /x(?:ox[abeprs]|app)-\d[A-Za-z0-9-]{15,}/dg },
  { kind: "a Slack webhook", pattern: /hooks\.slack\.com\/(?:services|workflows|triggers)\/(?<secret>[\w/]{30,})/dg },
  { kind: "a Discord webhook", pattern: /discord(?:app)?\.com\/api\/webhooks\/\d{1,24}\/(?<secret>[\w-]{60,})/dg },
  { kind: "a Telegram token", pattern: /(?<!\d)\d{8,10}:(?<secret>AA[\w-]{33})(?![\w-])/dg },
  { kind: "a Stripe key", pattern: /(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}/dg },
  { kind: "a Google key", pattern: /AIza[\w-]{35,}|GOCSPX-[\w-]{24,}|ya29\.[\w.-]{30,}/dg },
  { kind: "an Anthropic key", pattern: /sk-ant-[a-z]{2,8}\d{0,2}-[\w-]{20,}/dg },
  { kind: "an OpenAI key", pattern: /sk-(?:(?:proj|svcacct|admin)-[\w-]{20,}|[A-Za-z0-9]{32,})/dg },
  { kind: "an npm token", pattern: /npm_[A-Za-z0-9]{36,}/dg },
  { kind: "a PyPI token", pattern: /pypi-AgE[\w-]{50,}/dg },
  { kind: "a Hugging Face token", pattern: /hf_[A-Za-z0-9]{34,}/dg },
  { kind: "a Docker token", pattern: /dckr_(?:pat|oat)_[\w-]{24,}/dg },
  { kind: "a SendGrid key", pattern: /SG\.[\w-]{22}\.[\w-]{43,}/dg },
  { kind: "a Shopify token", pattern: /shp(?:at|ca|pa|ss)_[a-fA-F0-9]{32,}/dg },
  { kind: "a DigitalOcean token", pattern: /do[opr]_v1_[a-f0-9]{64,}/dg },
  { kind: "a Vault token", pattern: /hv[sbr]\.[\w-]{24,}/dg },
  { kind: "an Azure storage key", pattern: /(?:Account|SharedAccess)Key=(?<secret>[A-Za-z0-9+/]{40,}={0,2})/dg },
  { kind: "a JSON web token", pattern: /eyJ[\w-]{8,1000}\.eyJ[\w-]{8,16000}\.[\w-]{16,}/dg },
  {
    kind: "a private key",
    // The body runs to the END line or, where that is missing, for as long as it is base64.
    pattern:
      /-----BEGIN[A-Z0-9 ]{0,30} PRIVATE KEY(?: BLOCK)?-----(?=[\s\S]{0,200}?[A-Za-z0-9+/]{40})(?<secret>[\s\S]{0,16000}?(?=-----(?:END|BEGIN))|(?:(?:\s|\\[nr]){0,20}[A-Za-z0-9+/=]{16,}){1,400})/dg,
  },
  { kind: "a password in a URL", pattern: /:\/\/[^\s:/@"'\\]{0,200}:(?<secret>[^\s/"\\]{1,500})@(?=[\w[])/dg },
  {
    kind: "an Authorization header",
    pattern: /authorization[\\"']{0,2}: ?[\\"']{0,2}(?:bearer|basic|token) (?<secret>[\w.~+/-]{12,}={0,2})/dgi,
  },
];

export interface Credential {
  kind: string;
  /** Offsets of the secret itself. */
  start: number;
  end: number;
  /** The secret with the context that it was known by. */
  match: string;
}

/** The credentials that `text` holds by their shape, in the order of the table. They may overlap. */
export function findCredentials(text: string): Credential[] {
  const found: Credential[] = [];
  for (const { kind, pattern } of CREDENTIAL_SHAPES) {
    for (const match of text.matchAll(pattern)) {
      const secret = match.indices?.groups?.secret;
      const [start, end] = secret ?? [match.index, match.index + match[0].length];
      const counts = secret ? !isPlaceholder(text.slice(start, end)) : startsWord(text, start);
      if (counts) found.push({ kind, start, end, match: match[0] });
    }
  }
  return found;
}

/** A colour code, `\n` in JSON and `%3D` in a URL end in a letter or a digit, but are no part of the next word. */
function startsWord(text: string, index: number): boolean {
  return /(?:^|[^A-Za-z0-9]|\\[nrt]|\[[\d;]*[mK]|%[0-9A-F]{2})$/.test(text.slice(Math.max(0, index - 24), index));
}

const SECRET_WORD =
  /(?:SECRET|TOKEN|PASSWORD|PASSWD|PASSPHRASE|APIKEY)(?:_|$)|(?:^|_)(?:SECRETS|CREDENTIALS?)(?:_|$)|_(?:KEY|PASS|PWD|PAT|AUTH)(?:_\d+)?$/;
/** These say something about a secret, or name a key that is none. */
const HARMLESS_NAME =
  /_(?:FILE|PATH|DIR|URL|URI|ENDPOINT|HOST|NAME|ID|ARN|TYPE|USER|USERNAME|HEADER|HELPER|PREFIX|LENGTH|LIMIT|COUNT|TTL|EXPIRY|ENABLED)$|(?:^|_)(?:PUBLIC|PUBLISHABLE|CACHE|SORT|PRIMARY|FOREIGN|PARTITION|CONFIG|GPG)_KEY(?:_\d+)?$|^GOOGLE_APPLICATION_CREDENTIALS$/;

/** Whether a variable of this name is meant for a secret: `GITHUB_TOKEN`, `dbPassword`, `api-key`. */
export function isSecretName(name: string): boolean {
  const words = name
    .replace(/([a-z0-9])([A-Z])/g, "$1_$2")
    .replace(/[^A-Za-z0-9]+/g, "_")
    .toUpperCase();
  return SECRET_WORD.test(words) && !HARMLESS_NAME.test(words);
}

const STAND_IN =
  /^(?:pass(?:word|wd)?|secret|token|postgres|mysql|root|admin|guest|user|test(?:ing)?|example|dummy|changeme|required|optional|default|(?:en|dis)abled|string|true|false|null|none|undefined)$/i;
const BLANK = /^(?:[*x.#_-]+|\$[A-Z_]+|\$[({].*|%\w+%?|\{.*\}|<.*>|\[.*\])$/i;

/** Whether a value only stands where a secret would: `****`, `${TOKEN}`, `<password>`, `changeme`. */
export function isPlaceholder(value: string): boolean {
  return STAND_IN.test(value) || BLANK.test(value);
}
