/** What a build makes of policies. The wording of each diagnostic is in test/compiler/diagnostics. */
import { describe, expect, test } from "vitest";
import { answerTo, compiled } from "./matcher.ts";

const team = (rules, settings = {}) => ({
  ".opc/opc.yaml": { version: 1, hosts: ["claude"], ...settings },
  ".opc/policies/team.yaml": { rules },
});
const codesOf = async (files) => (await compiled(files)).diagnostics.map(({ code }) => code);

describe("overrides", () => {
  const use = { policies: ["safety"] };

  test("a project's rule replaces the whole of the library's, and `none` switches one off", async () => {
    const own = [
      { id: "no-hard-reset", command: "git reset", flags: "--merge", action: "warn" },
      { id: "no-git-clean", action: "none" },
    ];
    const { rules } = await compiled(team(own, { use }));
    const calls = ["git reset --hard", "git reset --merge", "git clean -fd", "git push -f"];
    expect(await Promise.all(calls.map((call) => answerTo(call, rules)))).toEqual(["none", "warn", "none", "deny"]);
  });

  test("a rule that is always on can be neither switched off nor replaced", async () => {
    expect(await codesOf(team([{ id: "opc-decide", action: "none" }]))).toEqual(["nothing-to-switch-off"]);
    const { rules } = await compiled(team([{ id: "opc-decide", command: "opc decide", action: "warn" }]));
    expect(await answerTo("opc decide approve", rules)).toBe("ask");
  });
});

test("a key takes a var, and a file with a BOM and CRLF gives the same rules", async () => {
  const text = "rules:\n  - id: guarded\n    write: ${{ vars.guarded }}\n    action: deny\n";
  const settings = { ".opc/opc.yaml": { version: 1, vars: { guarded: ["db", "keys"] } } };
  const { rules } = await compiled({ ...settings, ".opc/policies/team.yaml": text });
  const other = await compiled({ ...settings, ".opc/policies/team.yml": `\ufeff${text.replaceAll("\n", "\r\n")}` });
  expect(rules).toMatchObject([{ write: ["db", "keys"] }]);
  expect(other.rules).toEqual(rules);
});

test.each([
  [{ command: "git push", flags: "-f" }, "git push -uf", 'echo "git push -f"'],
  [{ write: "db/**" }, "db/a.sql", "cat db/a.sql"],
  [{ write: "**/*.js", content: "debugger" }, "debugger;", "echo debugger > a.md"],
  [{ tool: "mcp__db__*" }, "mcp__db__query", "Bash"],
])("the examples of %j are checked both ways", async (keys, yes, no) => {
  const withExamples = (match, ignore) => team([{ id: "r", action: "deny", ...keys, examples: { match, ignore } }]);
  expect(await codesOf(withExamples(yes, no))).toEqual([]);
  expect(await codesOf(withExamples(no, yes))).toEqual(["example-disagrees", "example-disagrees"]);
});

test.each([
  {},
  { flags: "-f" },
  { command: "git push | tee" },
  { command: "git push", flags: "force" },
  { write: "!docs/**" },
  { event: "stop", command: "git push" },
  { event: "stop", action: "ask" },
  { during: "no-such-flow" },
])("a rule with %j could never work, and is refused", async (keys) => {
  expect(await codesOf(team([{ id: "r", action: "deny", ...keys }]))).toEqual(["unworkable-rule"]);
});

test.each([
  [{ command: "a", action: "ask" }, "Cursor and Codex cannot ask"],
  [{ command: "a", action: "warn" }, "Cursor cannot be relied on to pass a warning"],
  [{ command: "a", action: "holder-only" }, "Cursor cannot tell one chat from another"],
  [{ tool: "WebFetch", action: "deny" }, "Cursor and Codex cannot be relied on to show this tool"],
  [{ tool: "mcp__db__*", action: "deny" }, "Cursor cannot say which MCP server"],
])("a build warns of %j only for the hosts that cannot enforce it", async (keys, message) => {
  const rules = [{ id: "r", ...keys }];
  const { diagnostics } = await compiled(team(rules, { hosts: ["claude", "cursor", "codex"] }));
  expect(diagnostics).toMatchObject([{ severity: "warning", message: expect.stringContaining(message) }]);
  expect(await codesOf(team(rules))).toEqual([]);
});

test("a build warns of a stop rule for a host that cannot hold a stop", async () => {
  const rules = [{ id: "r", event: "stop", action: "deny" }];
  const { diagnostics } = await compiled(team(rules, { hosts: ["gemini", "opencode"] }));
  expect(diagnostics).toMatchObject([{ message: expect.stringMatching(/^OpenCode cannot keep a turn from ending/) }]);
});
