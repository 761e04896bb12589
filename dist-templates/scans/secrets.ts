import { extname } from "node:path";
import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { rules as recommended } from "@secretlint/secretlint-rule-preset-recommend";
import type { Finding } from "#protocol/findings.ts";
import { globMatcher } from "#protocol/globs.ts";
import { type ChangedText, changedText } from "./reading/changed-text.ts";
import type { Ignoring, Scan } from "./scan.ts";

// The profiler keeps every mark and searches them all for each new one, which makes many files take minutes.
secretLintProfiler.mark = () => {};

/** One switch turns on both access key ids and account numbers, and an account number is no secret. */
const AWS_KEY_IDS = { options: { enableIDScanRule: true }, allowMessageIds: ["AWSAccountID"] };

/** Without the rule that obeys `secretlint-disable`: whoever adds a secret could add that comment too. */
const RULES = recommended
  .filter(({ meta }) => !meta.id.endsWith("-filter-comments"))
  .map((rule) => ({ id: rule.meta.id, rule, ...(rule.meta.id.endsWith("-aws") && AWS_KEY_IDS) }));

const FILL_IN = /x{8}|[-_:]your[-_]|:<[\w -]+>@/i;
/** A password that everyone knows, for a server that nobody else can reach: this machine, a container or an example. */
const STOCK_LOGIN =
  /:\/\/([^:@/]*):(?:\1|pass(?:word)?|secret|change_?me|example|test|postgres|root|admin)@(?:127\.0\.0\.1|[\w-]+|(?:[\w-]+\.)*example\.(?:com|org|net))(?![\w.-])/i;

/** Of a connection string, only the login can be a blank to fill in. */
function isPlaceholder(text: string): boolean {
  return (
    STOCK_LOGIN.test(text) || FILL_IN.test(/^\S*?:\/\/[^:@/]*(:[^@]*@)/.exec(text)?.[1] ?? text.split("\n")[0] ?? "")
  );
}

export const scan: Scan<Ignoring> = async ({ ignore }, { change, signal }) => {
  const ignored = globMatcher(ignore);
  const findings: Finding[][] = [];
  for (const file of await changedText(await change(), (path) => !ignored(path))) {
    signal.throwIfAborted();
    if (file.after !== "") findings.push(await secretsIn(file));
  }
  return findings.flat();
};

async function secretsIn({ path, after, isAdded }: ChangedText): Promise<Finding[]> {
  const { messages } = await lintSource({
    source: { content: after, filePath: path, ext: extname(path), contentType: "text" },
    options: { config: { rules: RULES }, noPhysicFilePath: true },
  });
  return messages
    .filter(({ loc: { start, end } }) =>
      Array.from({ length: end.line - start.line + 1 }).some((_, index) => isAdded(start.line + index)),
    )
    .filter(({ range: [start, end] }) => !isPlaceholder(after.slice(start, end)))
    .map(({ ruleId, messageId, loc }) => ({
      severity: "critical",
      // The rule's own message quotes the secret, so only its name is used.
      problem: `A credential was added (${ruleId.replace("@secretlint/secretlint-rule-", "")}: ${messageId}).`,
      location: `${path}:${loc.start.line}`,
      why: "Anyone who can read the repository, or its history, can use it.",
      fix: "Remove it and read it from the environment. If it is real and was shared, have it revoked.",
    }));
}
