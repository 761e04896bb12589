/** Credentials that are known by their form, wherever they stand. */
import { extname } from "node:path";
import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { rules as recommended } from "@secretlint/secretlint-rule-preset-recommend";
import { findCredentials } from "#protocol/credentials.ts";
import { bitsPerCharacter, looksRandom } from "./randomness.ts";

export interface Secret {
  /** What it looks like, such as "a Stripe key". */
  kind: string;
  /** Offsets in the file. */
  start: number;
  end: number;
  /** Tests make up values like it, so there it is only a suggestion. */
  commonInTests?: boolean;
}

// The profiler keeps every mark and searches them all for each new one, which makes many files take minutes.
secretLintProfiler.mark = () => {};

/** One switch turns on both access key ids and account numbers, and an account number is no secret. */
const AWS_KEY_IDS = { options: { enableIDScanRule: true }, allowMessageIds: ["AWSAccountID"] };

/** Without the rule that obeys `secretlint-disable`: whoever adds a secret could add that comment too. */
const RULES = recommended
  .filter(({ meta }) => !meta.id.endsWith("-filter-comments"))
  .map((rule) => ({ id: rule.meta.id, rule, ...(rule.meta.id.endsWith("-aws") && AWS_KEY_IDS) }));

const FILL_IN = /x{8}|[-_:]your[-_]?|:<[\w -]+>@|example|placeholder|redacted/i;
/** A password that everyone knows, for a server that nobody else can reach: this machine, a container or an example. */
const STOCK_LOGIN =
  /:\/\/([^:@/]*):(?:\1|pass(?:word)?|secret|change_?me|example|test|postgres|root|admin)@(?:127\.0\.0\.1|[\w-]+|(?:[\w-]+\.)*example\.(?:com|org|net))(?![\w.-])/i;
/** Forms that say little by themselves, so the value must look random too. */
const LOOSE_KINDS = ["a password in a URL", "an Authorization header"];
/** In the sample token that the makers of JWT tools show: `{"sub":"1234567890"`. */
const SAMPLE_JWT = ".eyJzdWIiOiIxMjM0NTY3ODkwI";

/** opc's own table comes first, as it has the plainer names. secretlint knows more services. */
export async function secretsByShape(path: string, text: string): Promise<Secret[]> {
  const own = findCredentials(text).flatMap(({ kind, start, end }): Secret[] => {
    const value = text.slice(start, end);
    const isLoose = LOOSE_KINDS.includes(kind);
    if (isLoose ? !looksRandom(value) : isBlank(value)) return [];
    return [{ kind, start, end, commonInTests: isLoose || value.startsWith("eyJ") }];
  });
  const { messages } = await lintSource({
    source: { content: text, filePath: path, ext: extname(path), contentType: "text" },
    options: { config: { rules: RULES }, noPhysicFilePath: true },
  });
  const more = messages
    .filter(({ range: [start, end] }) => !isBlank(text.slice(start, end)))
    // The rule's own message quotes the secret, so only its name is used.
    .map(({ ruleId, messageId, range: [start, end] }) => ({
      kind: `${ruleId.replace("@secretlint/secretlint-rule-", "")}: ${messageId}`,
      start,
      end,
    }));
  return [...own, ...more];
}

/** Of a connection string, only the login can be a blank to fill in. */
function isBlank(text: string): boolean {
  const login = /^\S*?:\/\/[^:@/]*(:[^@]*@)/.exec(text)?.[1];
  if (login !== undefined) return STOCK_LOGIN.test(text) || FILL_IN.test(login);
  const isRepetitive = bitsPerCharacter(text.slice(-20)) < 1.5 && !text.includes("\n");
  return FILL_IN.test(text.split("\n")[0] ?? "") || isRepetitive || text.includes(SAMPLE_JWT);
}
