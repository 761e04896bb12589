import { afterAll, beforeAll, expect, test } from "vitest";
import { serverOf } from "#fleet/server.ts";
import { Team } from "./support.ts";

let team: Team;
beforeAll(() => {
  const inputs = { name: "string", count: { type: "integer", default: 1 } };
  team = new Team({ ".opc/flows/edit.yaml": { inputs, steps: [{ run: "true" }] } });
  // Nothing here may get as far as a server.
  delete team.env.NODE_PATH;
});
afterAll(() => team.remove());

function refusal(args, options?) {
  const { exit, error } = team.json(args, options);
  expect([exit, team.cards()]).toEqual([2, []]);
  return error.message;
}

function batchRefusal(text) {
  team.write("../tasks.jsonl", text);
  return refusal(["fleet", "submit", "edit", "--each", "../tasks.jsonl"]);
}

test("every wrong line of a batch is named by its number, in a file with a BOM, CRLF and blank lines", () => {
  const lines = ['{"name":"fine"}', "", '{"name":', '{"nmae":"x"}', "[1]", '{"inputs":{"name":"x","count":"many"}}'];
  const message = batchRefusal(`\uFEFF${lines.join("\r\n")}\r\n`);

  expect(message.match(/line \d+:/g)).toEqual(["line 3:", "line 4:", "line 5:", "line 6:"]);
  expect(message).toMatch(
    /not JSON[\s\S]*Did you mean[\s\S]*must be a JSON object[\s\S]*count[\s\S]*Nothing was queued/,
  );
});

test("a subject that comes twice, in any letter case, and a cycle of after are refused", () => {
  const lines = [["a", "c"], ["b", "A"], ["c", "b"], ["B"]].map(([subject, after]) =>
    JSON.stringify({ name: "x", subject, after }),
  );
  const message = batchRefusal(lines.join("\n"));

  expect(message).toContain('line 4: The subject "B" is also that of ../tasks.jsonl, line 2');
  expect(message).toContain('cycle: "a" after "c" after "b" after "a"');
  expect(refusal(["fleet", "submit", "edit", "x", "--subject", "a", "--after", "A"])).toContain("cycle");
});

test("a server off loopback needs TLS", () => {
  for (const host of ["temporal.example.com:7233", "127.0.0.1.example.com", "10.0.0.1:7233"]) {
    expect(() => serverOf({ TEMPORAL_ADDRESS: host })).toThrow(/needs TLS/);
    expect(() => serverOf({ TEMPORAL_ADDRESS: host, TEMPORAL_API_KEY: "made-up", TEMPORAL_TLS: "false" })).toThrow(
      /needs TLS/,
    );
    expect(serverOf({ TEMPORAL_ADDRESS: host, TEMPORAL_TLS: "true" }).tls).toBeDefined();
  }
  for (const host of ["", "localhost", "[::1]:7000"]) expect(serverOf({ TEMPORAL_ADDRESS: host }).tls).toBeUndefined();
  expect(() => serverOf({ TEMPORAL_ADDRESS: "https://localhost" })).toThrow(/not HOST:PORT/);
});

test("what is missing is named, with how to install it, and status needs none of it", () => {
  expect(refusal(["fleet", "submit", "edit", "x"])).toContain("npm install --global @temporalio/client@1.28.0\n");
  expect(refusal(["fleet", "dev"])).toMatch(
    /temporalio-cli[\s\S]*@temporalio\/client@1.28.0 @temporalio\/worker@1.28.0/,
  );
  expect(team.json(["fleet", "status"])).toEqual({ exit: 0, runs: [] });
});

test("inputs are checked against the flow of the commit, which must be on origin", () => {
  team.write(".opc/flows/edit.yaml", { inputs: { title: "string" }, steps: [{ run: "true" }] });
  team.commit();

  expect(refusal(["fleet", "submit", "edit", "x"])).toContain("is on no branch of `origin`");
  expect(refusal(["fleet", "submit", "edit", "-i", "title=x", "--ref", "origin/main"])).toContain("-i name=STRING");
});

test("the state remote may not be origin, however that is written", () => {
  team.configure({ fleet: { state: "../origin.git/" } });
  team.json(["start", "edit", "x"]);

  expect(refusal(["push"])).toContain("names the project's own repository");
  expect(team.git("--git-dir", team.origin, "for-each-ref", "refs/opc")).toBe("");
});
