/** Model-labelled lines. Every value is made up here from a seed, so that this file holds no credential. */
import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { looksRandom } from "#scans/secrets/randomness.ts";
import { stage } from "#support/effects.ts";
import * as everyday from "./edits/everyday-code.ts";

const HEX = "0123456789abcdef";
const SMALL = "abcdefghijklmnopqrstuvwxyz0123456789";
const CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const MIXED = `${SMALL}ABCDEFGHIJKLMNOPQRSTUVWXYZ`;

let seed = 0;
function random(length, alphabet = MIXED) {
  const bytes = createHash("shake256", { outputLength: length }).update(String(seed++)).digest();
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join("");
}
const uuid = () => [8, 4, 4, 4, 12].map((length) => random(length, HEX)).join("-");
const base64 = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");

const LEAKS = {
  "pay.js": `const stripe = new Stripe("sk_live_${random(24)}");`,
  "pay.rb": `Stripe.api_key = 'rk_live_${random(99)}'`,
  "hooks.py": `ENDPOINT = "whsec_${random(32)}"`,
  "maps.html": `<script src="https://maps.test/js?key=AIza${random(35)}"></script>`,
  "oauth.json": `{ "web": { "x": "GOCSPX-${random(28)}" } }`,
  "mail.go": `client := sendgrid.NewSendClient("SG.${random(22)}.${random(43)}")`,
  "aws.tf": `access_key = "AKIA${random(16, CAPITALS)}"`,
  "aws.ini": `aws_secret_access_key = ${random(40)}`,
  "session.ts": `const sessionSecret: string = '${random(32)}';`,
  "settings.py": `SECRET_KEY = "${random(50, `${SMALL}!@%^&*(-_=+)`)}"`,
  "fallback.py": `token = os.environ.get("API_TOKEN", "${random(40, HEX)}")`,
  "fallback.js": `const key = process.env.SERVICE_API_KEY || "${random(28)}";`,
  "Db.java": `private static final String DB_PASSWORD = "${random(16)}!";`,
  "auth.rs": `const AUTH_TOKEN: &str = "${random(32, HEX)}";`,
  "auth.go": `var apiKey string = "${uuid()}"`,
  "client.php": `'client_secret' => '${random(40)}',`,
  "config.json": `{ "apiKey": "${random(32, SMALL)}" }`,
  "compose.yml": `      POSTGRES_PASSWORD: ${random(20)}`,
  "app.properties": `spring.datasource.password=${random(18)}`,
  "deploy.sh": `export DEPLOY_TOKEN=${random(36)}`,
  Dockerfile: `ENV NPM_AUTH_TOKEN=${uuid()}`,
  "settings.xml": `<password>${random(20)}</password>`,
  "call.sh": `curl -H "Authorization: Bearer ${random(40)}" https://api.test`,
  "queue.py": `BROKER = "amqps://worker:${random(20)}@queue.acme.test/main"`,
  "admin.js": `const admin = "${base64({ alg: "HS256" })}.${base64({ role: "service" })}.${random(43)}";`,
  "web/.env": "DB_PASSWORD=hunter2",
  ".env.production": "MAIL_API_KEY=abc12345",
  "test/pay.test.js": `const key = "sk_live_${random(24)}";`,
};

const HARMLESS = {
  "a.js": "const apiKey = process.env.API_KEY;",
  "b.js": 'const TOKEN_HEADER = "X-Auth-Token-V2";',
  "c.js": 'const passwordLabel = "forms.login.password2";',
  "d.ts": 'const storageKey = "app.v2.userSettings";',
  "e.ts": `const stripeKey = "pk_live_${random(24)}";`,
  "f.py": 'API_KEY = "your-api-key-goes-here"',
  "g.py": 'SECRET_KEY = "change-me-in-production-123"',
  "h.py": `PASSWORD_HASH = "$2b$12$${random(53)}"`,
  "i.go": `const commit = "${random(40, HEX)}"`,
  "j.go": `nextPageToken := "${random(24)}"`,
  "K.java": 'String RESET_TOKEN = "passwordResetTokenV2";',
  "l.rs": 'const SIGNING_KEY: &str = "HmacSha256SigningKey";',
  "m.yml": "  password: ${{ secrets.DB_PASSWORD_2 }}",
  "n.yml": "  secret_key: /run/secrets/app_key_2024",
  "o.json": `{ "integrity": "sha512-${random(86)}==", "id": "${uuid()}" }`,
  "p.md": `Set it to sk_live_${"x".repeat(24)} or AIza${"X".repeat(35)}.`,
  "q.md": `aws_access_key_id = ${["AKIA", "IOSFODNN7", "EXAMPLE"].join("")}`,
  "r.sh": 'curl -H "Authorization: Bearer $ACCESS_TOKEN" https://api.test',
  "s.js": `const publicKey = "${random(44)}";`,
  "t.js": 'const token = "ExclamationEqualsEqualsToken";',
  "u.js": 'const ALPHABET_KEY = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";',
  "v.ts": 'const encryptionKey = "AES-256-GCM";',
  ".env.example": "DB_PASSWORD=hunter2\nAPI_KEY=",
  "test/login.test.js": `const password = "${random(16)}";`,
};

async function blocked(files) {
  const box = stage();
  for (const [name, line] of Object.entries(files)) box.write(name, `${line}\r\n`);
  const findings = await box.scan("secrets");
  return findings.filter(({ severity }) => severity !== "suggestion").map(({ location }) => location);
}

test.each([LEAKS, everyday.LEAKS])("each credential is found, once (%#)", async (leaks) => {
  const expected = Object.keys(leaks).map((name) => `${name}:1`);

  expect((await blocked(leaks)).sort()).toEqual(expected.sort());
});

test("what only looks like one is left alone", async () => {
  expect(await blocked(HARMLESS)).toEqual([]);
  expect(await blocked(everyday.HARMLESS)).toEqual([]);
});

test("a credential is known by its place in a call or a command", async () => {
  const leaks = {
    "mail.py": `smtp.login("ada", "${random(32)}")`,
    "or.py": `key = os.getenv("API_KEY") or "${random(32)}"`,
    "env.rs": `let key = env::var("API_KEY").unwrap_or("${random(32)}".into());`,
    "Jdbc.java": `DriverManager.getConnection(url, "app", "${random(32)}");`,
    "ship.sh": `deploy --token ${random(32)} --prod`,
    "chat.js": `post("https://discord.com/api/webhooks/1234/${random(68)}");`,
  };
  const harmless = {
    "README.md": `![coverage](https://ci.test/badge.svg?token=${random(32)})`,
    "call.sh": 'curl -u "admin:$ADMIN_PASSWORD_2" https://ci.test --token "$(cat token)"',
    "link.js": 'const link = base + "?token=" + encodeURIComponent(resetToken2);',
  };

  expect((await blocked({ ...leaks, ...harmless })).sort()).toEqual(
    Object.keys(leaks)
      .map((name) => `${name}:1`)
      .sort(),
  );
});

test("a new .env is reported before it holds a credential", async () => {
  expect(await blocked({ ".env": "PORT=3000", ".env.development": "PORT=3000" })).toEqual([".env"]);
  expect(await blocked({ ".ENV": "PORT=3000" })).toEqual([".ENV"]);
});

test.each([
  [16, MIXED],
  [32, MIXED],
  [32, HEX],
  [32, SMALL],
  [32, CAPITALS],
])("nine in ten random values of %i characters from %s look random", (length, alphabet) => {
  const values = Array.from({ length: 1000 }, () => random(length, alphabet));

  expect(values.filter(looksRandom).length).toBeGreaterThan(900);
});
