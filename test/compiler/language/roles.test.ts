import { describe, expect, test } from "vitest";
import { Sources } from "#compiler/load/sources.ts";
import { resolve } from "#compiler/resolve/index.ts";
import { filesOf, project } from "#support/project.ts";

function resolved(files) {
  const own = Object.entries(files).map(([path, text]) => [`.opc/${path}`, text]);
  const { root } = project(Object.fromEntries(own), { git: false });
  const { project: model, diagnostics } = resolve(root, new Sources(), {});
  const errors = diagnostics.map(({ code, file, line, column }) => `${code} ${file}:${line}:${column}`);
  return { ...model, roles: Object.fromEntries(model.roles), errors };
}

const SUBAGENT = `---
name: queries
description: Use this agent for slow SQL. Examples:\\n\\n<example>\\nContext: A slow page
user: "It takes: ages"
</example>
color: cyan
tools: Read, Grep, Bash, Bash(psql -c:*), WebFetch, Task, mcp__db__explain, psql
model: haiku
maxTurns: 7
---

Look for slow queries. In CI, use \${{ secrets.DATABASE }} and {{ inputs.x }}.

---
Then report.
`;

describe("a role in Markdown", () => {
  test.each([
    ["as written", SUBAGENT],
    ["with CRLF and a byte order mark", `\uFEFF${SUBAGENT.replaceAll("\n", "\r\n")}`],
    ["after a blank line", `\r\n${SUBAGENT}`],
  ])("is read from a subagent file whose front matter is not YAML, %s", (_, text) => {
    const { roles, errors } = resolved({ "roles/queries.md": text });

    expect(errors).toEqual([]);
    expect(roles.queries).toMatchObject({
      description: "Use this agent for slow SQL.",
      access: "read",
      instructions: SUBAGENT.slice(SUBAGENT.indexOf("Look for")).trim(),
      tools: ["Bash(psql -c:*)", "WebFetch", "mcp__db__explain"],
      turns: 7,
    });
    expect(roles.queries.model).toEqual({ claude: "haiku" });
  });

  test("is read from a role file of OPC, which may be mandatory", () => {
    const text = "---\ntags: [review]\nmandatory: true\n---\n# Billing\n## Identity\nGuards invoice totals.\n";
    const { roles, settings } = resolved({ "roles/billing-2.0.md": text });

    expect(roles["billing-2-0"]).toMatchObject({ description: "Guards invoice totals.", access: "read" });
    expect(settings.mandatory.map(({ value }) => value)).toEqual(["billing-2-0"]);
  });

  test.each([
    ["tools: Read, Edit", [], "write"],
    ["tools: Read, Edit", [{ review: "helper" }], "read"],
    ["tools: Read, Edit\naccess: read", [{ agent: "helper" }], "read"],
    ["tools: [Read, Grep]", [{ agent: "helper" }], "read"],
    ["tools: []", [{ agent: "helper" }], "read"],
    ["disallowedTools: Write, Edit", [{ agent: "helper" }], "read"],
    ["model: inherit", [], "read"],
    ["model: inherit", [{ run: "true", fix: "helper" }], "write"],
    ["model: inherit", [{ agent: "helper" }, { review: "helper" }], "read"],
  ])("with %j and the steps %j has the access %s", (keys, steps, access) => {
    const { roles } = resolved({
      "roles/helper.md": `---\nname: helper\n${keys}\n---\nHelp.\n`,
      "flows/f.yaml": { steps: [{ run: "true" }, ...steps] },
    });

    expect(roles.helper).toMatchObject({ access, model: undefined, tools: undefined });
  });

  test("keeps the access of the library's role that it replaces", () => {
    const text = "---\nname: x\ntools: Read, Write\n---\nWork.\n";
    const steps = [{ agent: "planner" }, { agent: "implementer" }];
    const { roles } = resolved({
      "roles/planner.md": text,
      "roles/implementer.md": "Work.\n",
      "flows/f.yaml": { steps },
    });

    expect([roles.planner.access, roles.implementer.access]).toEqual(["read", "write"]);
  });

  test("has a wrong value of its own keys reported where it stands, and needs a body", () => {
    const { errors } = resolved({
      "roles/a.md": "---\ndescription: One: two\naccess: wirte\n---\nWork.\n",
      "roles/b.md": "---\nname: b\n---\n",
    });

    expect(errors).toEqual(["unknown-value .opc/roles/a.md:3:9", "empty-value .opc/roles/b.md:1:1"]);
  });

  test("is not made of notes, or of the text that a YAML role includes, which loses its front matter", () => {
    const { roles, errors } = resolved({
      "roles/own.yaml": "instructions: { file: own.md }\n",
      "roles/own.md": "---\ncolor: cyan: dark\n---\nOwn words.\n",
      "roles/other.yaml": "instructions:\n  file: ./security.md\n",
      "roles/security.md": "---\nA rule stands above.\n---\n",
      "roles/NOTES.md": "About these roles.\n",
    });

    expect([errors, Object.keys(roles)]).toEqual([[], ["coder", "other", "own", "reader", "thinker"]]);
    expect([roles.own.instructions, roles.other.instructions]).toEqual([
      "Own words.\n",
      "---\nA rule stands above.\n---\n",
    ]);
  });

  test("makes the build stale when it is added", () => {
    const sandbox = project();
    sandbox.must("build");
    sandbox.write(".opc/roles/queries.md", SUBAGENT);
    sandbox.must("build");

    expect(sandbox.read(".opc/dist/build.json")).toContain("agents/opc-queries.md");
  });
});

describe("extends", () => {
  test("adds to instructions and avoid, and replaces the other keys", () => {
    const { roles } = resolved({
      "roles/base.yaml": {
        access: "write",
        instructions: "One.",
        avoid: "A",
        model: { codex: "big" },
        effort: "low",
        turns: 3,
      },
      "roles/middle.md": "---\nextends: base\ndescription: Middle.\navoid: [B]\nmodel: opus\n---\nTwo.\n",
      "roles/top.yaml": { extends: "middle", effort: "high" },
    });

    expect(roles.top).toMatchObject({
      description: "Middle.",
      access: "write",
      avoid: ["A", "B"],
      effort: "high",
      turns: 3,
    });
    expect([roles.top.instructions.trim(), roles.top.model]).toEqual(["One.\n\nTwo.", { claude: "opus" }]);
  });

  test("takes its own name for the next role of that name, and builds no role that is only extended", () => {
    const { roles } = resolved({
      "opc.yaml": "version: 1\npacks: [./team]\n",
      "team/roles/security.yaml": { extends: "security", instructions: "The team's." },
      "roles/security.yaml": { extends: "security", instructions: "Ours." },
      "roles/strict.yaml": { extends: "critic" },
    });

    expect(roles.security.instructions).toMatch(/ways to abuse[\s\S]*The team's\.\n\nOurs\.$/);
    expect(Object.keys(roles)).not.toContain("critic");
  });
});

describe("the personal pack", () => {
  const PERSONAL = {
    "../.config/opc/flows/mine.yaml": { steps: [{ agent: "helper" }, { agent: "reader" }] },
    "../.config/opc/flows/ship.yaml": { steps: [{ agent: "helper" }] },
    "../.config/opc/flows/Bad Name.yaml": "steps: [",
    "../.config/opc/roles/helper.md": "My own words.\n",
    "../.config/opc/roles/reader.md": "Never used.\n",
    "../.config/opc/runbooks/tidy.yaml": { match: ["tidy", "ship it now"], flow: "mine" },
  };
  const PROJECT = {
    ".opc/flows/ship.yaml": { steps: [{ agent: "reader" }] },
    ".opc/runbooks/release.yaml": { match: "ship", flow: "ship" },
  };

  test.each([true, false])("runs, replaces nothing and changes no file, with vendor %s", (vendor) => {
    const sandbox = project({ ...PROJECT, ".opc/opc.yaml": { version: 1, vendor, hosts: ["claude"] } });
    sandbox.must("install", "claude");
    const lasting = () => Object.entries(filesOf(sandbox)).filter(([path]) => !path.startsWith(".opc/runs"));
    const before = lasting();
    sandbox.writeAll(PERSONAL);
    sandbox.write(".opc/dist/build.json", "");
    sandbox.must("build");

    expect(sandbox.json(["start", "mine"]).work[0].prompt).toContain("My own words.");
    expect(sandbox.json(["start", "ship"]).work[0].prompt).toContain("Look for faults.");
    expect(lasting()).toEqual(before);
  });

  test("is listed, is matched last, and cannot be named by the project", () => {
    const sandbox = project({ ...PROJECT, ...PERSONAL });
    const names = (env) =>
      sandbox.json(["list", "roles"], { env }).items.flatMap(({ origin, name }) => (origin === "personal" ? name : []));

    expect([names({}), names({ XDG_CONFIG_HOME: sandbox.path("elsewhere") })]).toEqual([["helper"], []]);
    expect(["tidy up", "ship it now"].map((text) => sandbox.json(["match", text]).runbook)).toEqual([
      "tidy",
      "release",
    ]);
    sandbox.write(".opc/flows/ship.yaml", { steps: [{ agent: "helper" }] });
    expect(sandbox.json(["check"]).diagnostics[0].hint).toContain("opc eject role helper");
  });
});
