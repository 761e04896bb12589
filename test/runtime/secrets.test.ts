import { readdirSync, rmSync, statSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { redact } from "#protocol/redact.ts";
import { StreamRedactor } from "#protocol/redact-stream.ts";
import { folder } from "#support/project.ts";
import { runProcess } from "#system/run-process.ts";
import { builtOnce } from "./support.ts";

const TOKEN = `ghp_${"a1B2c3".repeat(6)}`;
const PASSWORD = "correct-horse-staple";
const KEY_LINE = "MIIEvQIBADANBgkq".repeat(4);
const KEY = ["BEGIN", "END"].map((edge) => `-----${edge} PRIVATE KEY-----`).join(`\n${KEY_LINE}\n${KEY_LINE}\n`);
const env = { DB_PASSWORD: PASSWORD, PRINTED: TOKEN };

const clone = builtOnce({
  ".opc/flows/leak.yaml": `
    steps:
      - id: print
        run: echo "401 for $PRINTED"; echo "tried $DB_PASSWORD" >&2; exit 1
        fix: { agent: coder, max: 1 }
  `,
  ".opc/flows/typed.yaml": `
    inputs: { task: string }
    steps:
      - ask: Go on with \${{ inputs.task }}?
      - run: exit 1
    result: \${{ inputs.task }}
  `,
  ".opc/flows/relay.yaml": `
    steps:
      - id: login
        run: printf '{"token":"%s","password":"%s"}' "$PRINTED" "$DB_PASSWORD"
        output: { token: string, password: string }
      - assert: steps.login.output.token.startsWith('ghp_')
      - ask: Use \${{ steps.login.output.password }}?
      - id: use
        run: echo "$A"; { echo "$A"; cat; } > "$HOME/received"
        env: { A: "\${{ steps.login.output.password }}" }
        stdin: \${{ steps.login.output.token }}
    result: \${{ steps.login.output }}
  `,
});

/** The files of a project's runs that hold any of the secrets. */
function holders(project) {
  const names = readdirSync(project.path(".opc/runs"), { recursive: true });
  const files = names.map((name) => `.opc/runs/${name}`).filter((name) => statSync(project.path(name)).isFile());
  return files.filter((name) => [TOKEN, PASSWORD].some((secret) => project.read(name).includes(secret)));
}

function expectOnlyPrivate(project) {
  const files = holders(project);
  expect(files).not.toEqual([]);
  for (const name of files) {
    expect(name).toMatch(/\/private\//);
    expect(statSync(project.path(name)).mode & 0o777).toBe(0o600);
  }
}

test("what a command or an agent gives away reaches no log, journal, prompt or report", () => {
  const project = clone();
  const [work] = project.json(["start", "leak"], { env }).work;
  expect(work.prompt).toContain("401 for [redacted]\ntried [redacted]");

  const resolutions = [{ finding: 1, status: "fixed", note: `Rotated ${TOKEN}.` }];
  project.write(work.answerFile, { summary: `It was ${PASSWORD}.`, resolutions });
  const state = project.json(["submit", work.ticket, work.answerFile], { env });

  expect(state.status).toBe("waiting");
  const shown = [
    JSON.stringify(state),
    project.opc(["status"]).stdout,
    project.opc(["report", "--format", "markdown"]).stdout,
  ];
  for (const text of shown) {
    expect(text).toContain("401 for [redacted]");
    expect(text).not.toMatch(new RegExp(`${TOKEN}|${PASSWORD}`));
  }
  project.must("report");
  expectOnlyPrivate(project);
});

test("a later command gets an output whole, in a process that never had the variables", () => {
  const project = clone();
  expect(project.json(["start", "relay"], { env }).waiting[0].reason).toBe("Use [redacted]?");
  project.must("decide", "approve");

  const state = project.json(["next"]);

  expect(state).toMatchObject({ status: "done", result: { token: "[redacted]", password: "[redacted]" } });
  expect(project.read("../received")).toBe(`${PASSWORD}\n${TOKEN}`);
  expectOnlyPrivate(project);
  project.write(`.opc/runs/${state.run}/artifacts/test.log`, `copied ${PASSWORD} and ${TOKEN}`);
  project.must("report", "--out", "../page.html");
  expect(project.read("../page.html")).toContain("copied [redacted] and [redacted]");
  expect(project.read("../page.html")).not.toMatch(new RegExp(`${TOKEN}|${PASSWORD}`));
});

test("a credential that a person types reaches no report, and no file that is committed", () => {
  const project = clone();
  project.json(["start", "typed", "-i", `task=Use ${TOKEN} and\n${KEY}`]);
  project.must("decide", "approve", "--note", `The password is ${PASSWORD}`);
  project.json(["next"]);
  project.must("decide", "skip", "--note", `${TOKEN} has expired`);
  expect(project.json(["next"]).status).toBe("done");

  const reports = ["../page.html", "../summary.md"];
  for (const file of reports) expect(project.opc(["report", "--out", file], { env }).exit).toBe(0);
  const [debt] = readdirSync(project.path(".opc/debt")).filter((name) => name.endsWith(".json"));
  for (const text of [...reports, `.opc/debt/${debt}`].map((file) => project.read(file))) {
    expect(text).toMatch(/redacted\\?\] has expired/);
    expect(text).not.toMatch(new RegExp(`${TOKEN.slice(4)}|${PASSWORD}|${KEY_LINE}`));
  }
});

test("a run does not go on with redacted text in the place of a lost answer", () => {
  const project = clone();
  const { run } = project.json(["start", "relay"], { env });
  rmSync(project.path(`.opc/runs/${run}/private`), { recursive: true });

  expect(project.json(["decide", "approve"]).error).toMatchObject({ code: "damaged-run" });
});

test("wherever a stream is cut into pieces, the same is redacted", () => {
  const text = `a ${TOKEN}\n${KEY}\nhttps://me:s3cr3t-pw@host/x ${PASSWORD}\nlast ${TOKEN}`;
  const cuts = fc.uniqueArray(fc.nat(text.length)).map((all) => [0, ...all.sort((a, b) => a - b)]);
  fc.assert(
    fc.property(cuts, (offsets) => {
      const stream = new StreamRedactor([PASSWORD]);
      const pieces = offsets.map((offset, index) => stream.write(text.slice(offset, offsets[index + 1])));
      expect(pieces.join("") + stream.end()).toBe(redact(text, [PASSWORD]));
    }),
    { seed: 1 },
  );
});

async function printing(script) {
  const box = folder({}, { git: false });
  const request = { program: "/bin/sh", args: ["-c", script], cwd: box.root, env: { ...box.env, ...env } };
  const result = await runProcess({ ...request, log: box.path("log") });
  return { ...result, log: box.read("log.out") };
}

test("a credential that is printed in two goes is redacted", async () => {
  const { log } = await printing(`printf 'x ${TOKEN.slice(0, 20)}'; sleep 0.3; echo ${TOKEN.slice(20)} é`);
  expect(log).toBe("x [redacted] é\n");
});

test("neither a chunk of one long line nor the last 64 KB splits a credential", async () => {
  const filler = (bytes) => `head -c ${bytes} /dev/zero | tr '\\0' ' '`;
  const { log, stdout } = await printing(
    `${filler(2 ** 21 - 20)}; printf $PRINTED; ${filler(99)}; printf $PRINTED; ${filler(2 ** 16 - 20)}`,
  );
  expect(log.trim().split(/ +/)).toEqual(["[redacted]", "[redacted]"]);
  expect(stdout.trim()).toBe("");
});

test("a command that reopens its stdout loses nothing after that", async () => {
  const { log } = await printing("echo a first line; sleep 0.3; echo a second, longer line > /dev/stdout");
  expect(log).toBe("a first line\na second, longer line\n");
});
