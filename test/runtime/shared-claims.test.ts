import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { OPC } from "#support/sandbox.ts";
import { changeSharedClaim, readSharedClaims } from "#workspace/shared-claims.ts";
import { as, builtOnce } from "./support.ts";

const clone = builtOnce({
  ".opc/opc.yaml": "version: 1\nuse: { policies: [hold] }\nfleet: { state: ../state.git }\n",
  ".opc/flows/look.yaml": "steps:\n  - { id: look, agent: reader, prompt: Look }\n",
  ".opc/flows/quick.yaml": "steps:\n  - run: exit 0\n",
});

function clones(...names) {
  const p = clone();
  p.git("init", "--quiet", "--bare", "../state.git");
  for (const name of names) p.git("clone", "--quiet", ".", `../${name}`);
  const claim = (actor, cwd, subject = "PAY-1", flow = "look") =>
    p.json(["start", flow, "--subject", subject], as(actor, { cwd }));
  return { p, claim, remote: { root: p.root, address: "../state.git" } };
}

test("of the clones that race for a subject, in any letter case, one wins, and its stop frees it", async () => {
  const names = ["a", "b", "c", "d"];
  const { p, claim } = clones(...names);
  const racers = names.map((name, n) =>
    p.startOpc(["start", "look", "--subject", n % 2 ? "PAY-1" : "pay-1", "--json"], as(name, { cwd: `../${name}` })),
  );
  const ends = (await Promise.all(racers.map(({ done }) => done))).map(({ stdout }) => JSON.parse(stdout));
  const winner = names[ends.findIndex(({ error }) => !error)];
  const refusal = { code: "subject-claimed", message: expect.stringContaining(`claimed by ${winner}`) };
  expect(ends.flatMap(({ error }) => error ?? [])).toEqual([refusal, refusal, refusal]);
  expect(p.json(["claims"]).claims).toMatchObject([{ holder: winner, state: "held" }]);

  p.json(["stop"], as(winner, { cwd: `../${winner}` }));
  expect(claim("late", ".")).toMatchObject({ status: "working", notices: [] });
});

test("a lapsed claim is taken over with its branch and progress, and the run that had it cannot go on", () => {
  const { p, claim, remote } = clones("other");
  p.git("switch", "--quiet", "-c", "refunds");
  const first = claim("ann", ".");
  const lapsed = new Date(Date.now() - 1000).toISOString();
  changeSharedClaim(remote, "PAY-1", (last) => ({ ...last, expires: lapsed }));
  const [file] = p.exec("sh", ["-c", "ls .opc/runs/.claims/*.json"]).stdout.split("\n");
  p.write(file, { ...JSON.parse(p.read(file)), shared: { status: "working", expires: lapsed } });

  expect(claim("bob", "../other").notices).toEqual([
    `bob took over the claim on "PAY-1" from ann (run ${first.run}: look, working at look; its branch is refunds).`,
  ]);
  expect(p.json(["next"], as("ann")).error).toMatchObject({ code: "subject-claimed" });
  expect(readSharedClaims(remote)).toMatchObject([{ holder: "bob" }]);
});

test("the guard and the installed hook keep a push to the holder in another clone, until the claim is released", () => {
  const { p, claim } = clones("other");
  p.git("-C", "../other", "switch", "--quiet", "-c", "refunds");
  p.git("switch", "--quiet", "-c", "refunds");
  expect(claim("ann", "../other", "PAY-1", "quick").status).toBe("done");
  const push = (actor) => p.json(["guard", "git push"], as(actor)).action;
  expect([push("ann"), push("bob")]).toEqual(["none", "deny"]);

  p.exec(process.execPath, [OPC, "install", "claude"]);
  const input = JSON.stringify({ tool_name: "Bash", tool_input: { command: "git push" }, cwd: p.root });
  expect(p.exec("sh", [".claude/opc/guard.sh", "claude"], as("bob", { input })).stdout).toContain("ann holds");

  p.must("claims", "release", "pay-1");
  expect(push("bob")).toBe("none");
  expect(p.json(["claims"], { cwd: "../other" }).claims).toEqual([]);
});

test("without the remote no subject is claimed, and a run that has its lease goes on", () => {
  const { p, claim } = clones();
  const { work } = claim("ann", ".");
  renameSync(p.path("../state.git"), p.path("../away.git"));

  expect(claim("bob", ".", "PAY-2").error).toMatchObject({ code: "state-remote" });
  expect(p.runs()).toHaveLength(1);
  expect(p.submit(work[0], {}, as("ann")).status).toBe("done");
});
