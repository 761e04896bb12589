import { expect, test } from "vitest";
import { findCredentials, isSecretName } from "#protocol/credentials.ts";
import { redact, secretValues } from "#protocol/redact.ts";

/** Made up here, so that this file holds nothing that a scanner would report. */
const random = (length) => "a1B2c3D4e5F6g7H8".repeat(8).slice(0, length);

test.each([
  ["a GitHub token", `ghp_${random(36)}`],
  ["a GitHub token", `github_pat_${random(82)}`],
  ["a GitLab token", `glpat-${random(20)}`],
  ["an AWS access key", `AKIA${random(16).toUpperCase()}`],
  ["a Slack token", `xoxb-1234567890-${random(24)}`],
  ["a Stripe key", `sk_live_${random(24)}`],
  ["a Google key", `AIza${random(35)}`],
  ["an Anthropic key", `sk-ant-api03-${random(90)}`],
  ["an OpenAI key", `sk-proj-${random(90)}`],
  ["an npm token", `npm_${random(36)}`],
  ["a JSON web token", `eyJ${random(20)}.eyJ${random(40)}.${random(43)}`],
])("%s is found, also after a colour code or an escape", (kind, secret) => {
  expect(findCredentials(`got ${secret}.`).map((found) => found.kind)).toEqual([kind]);
  for (const before of ["", "got ", "\u001b[31m", "\\n", "q%3D"]) {
    expect(redact(`${before}${secret} back`)).toBe(`${before}[redacted] back`);
  }
});

const edge = (word) => `-----${word} RSA PRIVATE KEY-----`;

test.each([
  [`postgres://app:${random(5)}@db/shop`, "postgres://app:[redacted]@db/shop"],
  [`Authorization: Bearer ${random(20)}`, "Authorization: Bearer [redacted]"],
  [`${edge("BEGIN")}\n${random(64)}\nAB==\n${edge("END")}\nok`, `${edge("BEGIN")}[redacted]${edge("END")}\nok`],
  [`${edge("BEGIN")}\\n${random(64)}\\n${random(64)}\nok`, `${edge("BEGIN")}[redacted]\nok`],
  ["HOME=/home/a\nDB_PASSWORD=hunter2!\n", "HOME=/home/a\nDB_PASSWORD=[redacted]\n"],
  [`{"accessToken": "${random(24)}"}`, '{"accessToken": "[redacted]"}'],
])("only the secret of %j is taken out", (text, expected) => {
  expect(redact(text)).toBe(expected);
});

test.each([
  "task-admin-rename-the-settings-page-and-its-tests",
  "postgres://postgres:postgres@localhost:5432/test",
  "https://user:$TOKEN@example.com and https://example.com:8080/a@b",
  "const token = response.headers.authorization;",
  'expected { password: "too short" }',
  "API_KEY=$(cat key) MAX_TOKENS=100000",
  `if (text.startsWith("${edge("BEGIN")}")) return;`,
  "commit 3f786850e387550fdab836ed7e6dc881de23001b",
])("%j is left alone", (text) => {
  expect(redact(text)).toBe(text);
});

test("names that are meant for secrets", () => {
  const secret = ["GITHUB_TOKEN", "PGPASSWORD", "dbPassword", "api-key", "SECRET_KEY_BASE", "MYSQL_PWD", "_authToken"];
  const other = ["PWD", "PATH", "SSH_AUTH_SOCK", "MAX_TOKENS", "TOKEN_FILE", "PUBLIC_KEY", "GIT_CONFIG_KEY_0", "key"];
  expect([...secret, ...other].filter(isSecretName)).toEqual(secret);
});

test("a variable's value is taken out as it is, in JSON and in a URL", () => {
  const known = secretValues({ DB_PASS: 'p"ss w/rd', CI_TOKEN: "true", EDITOR: "nano-tiny" });
  expect(redact('p"ss w/rd, p\\"ss w/rd, p%22ss%20w%2Frd, true, nano-tiny', known)).toBe(
    "[redacted], [redacted], [redacted], true, nano-tiny",
  );
});
