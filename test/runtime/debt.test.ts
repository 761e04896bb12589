import { describe, expect, test } from "vitest";
import { readDebt } from "#workspace/debt.ts";
import { as, builtOnce } from "./support.ts";

const clone = builtOnce({
  ".opc/opc.yaml": "version: 1\nvars: { test: exit 0 }\nuse: { flows: [pre-release] }\n",
  ".opc/gates/tight.yaml": "security: true\nchecks:\n  - run: cat notes.txt; exit 1\n",
  ".opc/gates/loose.yaml": "checks:\n  - run: exit 1\n",
  ".opc/gates/fine.yaml": "checks:\n  - run: exit 0\n",
  ".opc/gates/paid.yaml": "checks:\n  - { scan: debt, with: { all: true } }\n",
  ".opc/flows/ship.yaml": "steps:\n  - { id: guard, gate: tight }\n",
  ".opc/policies/p.yaml": "rules:\n  - { id: green, command: git commit, require: fine }\n",
});

const waive = (p, gate, ...more) => p.json(["gate", gate, "--waive", "It is down", ...more], as("ann")).debt;

describe("the debt ledger", () => {
  test("records what was skipped, by whom, why and until when, without the command's output", () => {
    const p = clone();
    const { run } = p.json(["start", "ship"]);
    const skip = ["decide", "skip", "--reason", "The scanner is down", "--until", "It runs again"];
    expect([p.opc(skip).exit, p.exists(".opc/debt")]).toEqual([2, false]);
    const { stderr } = p.opc([...skip, "--accept-risk"], as("ann"));
    const { open } = p.json(["debt"]);
    expect(open).toMatchObject([
      {
        ...{ kind: "skip", name: "ship", address: "guard", run, security: true, until: "It runs again" },
        commit: p.git("rev-parse", "HEAD").trim(),
        findings: [{ severity: "critical" }],
        accepted: { by: "ann", reason: "The scanner is down" },
      },
    ]);
    const file = `.opc/debt/${open[0].id}.json`;
    expect(stderr).toContain(`Commit ${file}`);
    expect(p.read(file)).not.toContain("alpha");
    expect(p.json(["status"]).debt).toEqual({ open: 1, security: 1 });
    expect(p.must("status").stdout).toContain("The scanner is down");
  });

  test("must go into a guarded commit, but voids no evidence and makes no build stale", () => {
    const p = clone();
    p.must("gate", "fine");
    expect([p.opc(["gate", "loose", "--waive", " "]).exit, p.exists(".opc/debt")]).toEqual([2, false]);
    p.must("debt", "close", waive(p, "loose"), "--reason", "It passes");
    expect(p.json(["guard", "git commit -am x"])).toMatchObject({
      action: "deny",
      reason: expect.stringContaining("git add .opc/debt"),
    });
    expect(p.json(["guard", "git add .opc/debt && git commit -m x"]).action).toBe("none");
    expect(p.opc(["gate", "fine"]).stderr).toBe("");
  });

  test("is seen from the project and from a run's own worktree, before either is committed", () => {
    const p = clone();
    const { worktree } = p.json(["start", "ship", "--worktree"]);
    const { stderr } = p.must("decide", "skip", "--reason", "It is down", "--accept-risk");
    expect(p.exists(/Commit (.+) with/.exec(stderr)[1])).toBe(true);
    expect(p.json(["debt"])).toMatchObject({ open: [], unmerged: [{ address: "guard", tree: worktree.folder }] });
    waive(p, "loose");
    expect(p.json(["gate", "paid"], { cwd: worktree.folder }).findings).toHaveLength(2);
  });

  test("merges between branches that each add and close entries", () => {
    const p = clone();
    const [one, two] = [waive(p, "loose"), waive(p, "loose")];
    p.commit();
    const added = Object.entries({ left: one, right: two }).map(([branch, id]) => {
      p.git("switch", "--quiet", "--create", branch, "main");
      p.must("debt", "close", id, "--reason", "It passes");
      const fresh = waive(p, "loose");
      p.commit();
      return fresh;
    });
    expect(p.exec("git", ["merge", "--no-edit", "left"]).exit).toBe(0);
    const { open, closed } = p.json(["debt", "--all"]);
    expect([open, closed].map((list) => list.map(({ id }) => id))).toEqual([added, [one, two]]);
  });

  test("closes all that are named or none, and only for a person with a reason", () => {
    const p = clone();
    expect(p.must("debt").stdout).toContain("There is no open debt");
    const id = waive(p, "loose");
    const close = (args, options?) => p.json(["debt", "close", id, ...args], options);
    const refusals = [
      close([]),
      close(["--reason", " "]),
      close(["../opc", "--reason", "Done"]),
      close(["--reason", "Done"], { env: { OPC_TICKET: "build@1" } }),
    ];
    expect(refusals.map(({ error }) => error.code)).toEqual(["usage", "no-reason", "unknown-debt", "spawned-agent"]);
    expect(p.json(["gate", "paid"]).verdict).toBe("fail");
    expect(close(["--reason", "Done"], as("bob")).closed).toMatchObject([
      { id, closed: { by: "bob", reason: "Done" } },
    ]);
    expect(close(["--reason", "Done"]).error.code).toBe("already-closed");
    expect(p.json(["gate", "paid"]).verdict).toBe("pass");
  });

  test("names each entry that cannot be read, which fails the scan, and reads the rest", () => {
    const p = clone();
    const id = waive(p, "loose");
    const text = p.read(`.opc/debt/${id}.json`);
    p.writeAll({
      [`.opc/debt/${id}.json`]: `\ufeff${text.replaceAll("\n", "\r\n")}`,
      ".opc/debt/a.json": `<<<<<<< HEAD\n${text}`,
      ".opc/debt/b.json": { ...JSON.parse(text), closed: true },
      ".opc/debt/c.json": { format: 2 },
    });
    expect(readDebt(p.root)).toMatchObject({
      open: [{ id }],
      damaged: [/merge conflict/, /not a debt entry/, /newer opc/].map((words) => ({
        message: expect.stringMatching(words),
      })),
    });
    expect(p.must("debt").stdout).toMatch(/gate loose, waived.*a\.json.*b\.json.*c\.json/s);
    expect(p.json(["gate", "paid"]).findings).toHaveLength(4);
  });
});

test("pre-release waits for a person while security debt is open, and for no other debt", () => {
  const p = clone();
  const outcomes = [{ id: "OUT-1", met: true, proof: "Ran it" }];
  const release = () => {
    const scenario = p.scenario({
      "acceptance/judge": { output: { outcomes } },
      "walk-through/walk": { write: { "$OPC_ARTIFACTS/walk-through/log.txt": "It works\n" } },
    });
    return p.json(["run", "pre-release", "Add a flag", ...scenario]);
  };
  waive(p, "loose");
  expect(release()).toMatchObject({ status: "done" });
  const id = waive(p, "tight", "--accept-risk");
  expect(release().waiting).toMatchObject([{ kind: "ask", reason: expect.stringContaining(`Security debt ${id}`) }]);
  expect(p.json(["decide", "reject"]).status).toBe("failed");
  release();
  expect(p.json(["decide", "approve"]).status).toBe("done");
  expect(p.json(["status"]).debt).toEqual({ open: 2, security: 1 });
});
