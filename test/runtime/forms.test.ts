import { expect, test } from "vitest";
import { fillForm } from "#views/terminal/form.ts";
import { hasTmux, terminal } from "../views/terminal/terminal.ts";
import { builtOnce } from "./support.ts";

const clone = builtOnce({
  ".opc/flows/f.yaml": `
    steps:
      - id: size
        ask: How many?
        output:
          count: { type: integer, min: 1, description: Rows to make. }
          tags: { type: [string], default: [] }
          why: string?
      - { id: sure, ask: Sure? }
    result: \${{ steps.size.output }}
  `,
});

test("a question says what it takes, refuses what does not fit, and shows what was given", () => {
  const p = clone();
  expect(p.json(["start", "f"]).waiting).toMatchObject([{ choices: ["answer"], schema: { required: ["count"] } }]);
  const status = p.opc(["status"]).stdout;
  expect(status).toContain("- count (a whole number): Rows to make.");
  expect(status).toContain("decide answer -i count=1 --run");

  const refused = p.opc(["decide", "answer", "-i", "count=0", "-i", "colour=red"]);
  expect([refused.exit, refused.stderr]).toEqual([
    2,
    expect.stringMatching(/count must be at least 1.*colour is not a known.*It takes/s),
  ]);
  expect(p.opc(["decide", "answer"]).stderr).toContain("answer.count is missing.");

  p.write("../answer.yaml", "count: 9\nwhy: <b>a=b</b>\n");
  p.must("decide", "answer", "--inputs", "../answer.yaml", "-i", "count=2", "-i", "tags=x", "-i", "tags=y");
  expect(p.opc(["decide", "approve", "-i", "count=2"]).stderr).toContain("sure asks for no values.");
  p.must("decide", "approve");

  expect(p.json(["next"]).result).toEqual({ count: 2, tags: ["x", "y"], why: "<b>a=b</b>" });
  expect(p.must("status").stdout).toContain('count: 2, tags: ["x","y"]');
  expect(p.must("report", "--format", "markdown").stdout).toMatch(/\*\*answer\*\* at size, by .*\(count: 2/);
  p.must("report", "--out", "../run.html");
  expect(p.read("../run.html")).toMatch(/<dt>Answer<\/dt>.*count: 2.*why: &#60;b/s);
});

const FORM = {
  type: "object",
  properties: {
    ready: { type: "boolean" },
    sizes: { type: "array", items: { type: "integer" } },
    owner: { type: "object", properties: { name: { type: "string" } } },
  },
  required: ["ready", "sizes"],
};

test.each([
  [["y", "1", "2", "", ""], { ready: true, sizes: [1, 2] }, []],
  [["No", "[]", "{ name: Ada }"], { ready: false, sizes: [], owner: { name: "Ada" } }, []],
  [
    ["maybe", "true", "x", "", "3", "", "{", ""],
    { ready: true, sizes: [3] },
    ["ready must", "sizes[0] must", "owner is"],
  ],
  [[""], undefined, []],
  [["y", "1"], undefined, []],
])("a form that is given %j", async (lines, values, complaints) => {
  const typed = [...lines];
  const told = [];
  expect(
    await fillForm(
      FORM,
      async () => typed.shift(),
      (line) => told.push(line),
    ),
  ).toEqual(values);
  expect(told.flatMap((line) => /^\S+ (must|is)/.exec(line)?.[0] ?? [])).toEqual(complaints);
});

test.skipIf(!hasTmux)("on a terminal it is a form", async () => {
  const p = clone();
  const shell = terminal(p);
  shell.type("opc run f");
  await shell.showing(/Rows to make\.\ncount, or Enter to decide later:/);
  for (const line of ["many", "3", "", "It's $HOME", "approve"]) shell.type(line);

  await shell.showing(/prompt and log/);
  expect(shell.history()).toContain("count must be a number.");
  expect(p.json(["status"]).result).toEqual({ count: 3, tags: [], why: "It's $HOME" });
});
