import { renameSync, rmSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { advance } from "#runtime/runs/advance.ts";
import { builtOnce } from "./support.ts";

const clone = builtOnce({
  ".opc/flows/quick.yaml": "steps:\n  - assert: 1 < 2\n",
  ".opc/flows/asks.yaml": "steps:\n  - ask: Go on?\n",
  ".opc/flows/edits.yaml":
    "steps:\n  - { run: echo broken > left.txt; exit 1, on: { fail: abort } }\n  - agent: coder\n",
});

async function runAgo(p, hours, name = "quick", options = {}) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() - hours * 3_600_000 });
  try {
    const run = await p.open(name, options);
    await advance(run);
    return run.id;
  } finally {
    vi.useRealTimers();
  }
}

test("opc archive lists old finished runs, and --apply moves only those, with a manifest", async () => {
  const p = clone();
  expect(p.must("archive").stdout).toContain("nothing to archive");
  const old = await runAgo(p, 99);
  const damaged = await runAgo(p, 98);
  const waiting = await runAgo(p, 97, "asks");
  const claimed = await runAgo(p, 96, "quick", { subject: "PAY-1" });
  const recent = await runAgo(p, 47);
  p.idle(claimed, 1);
  p.write(p.journalFile(damaged), p.read(p.journalFile(damaged)).replace("quick", "slow"));
  const [journal, last] = [p.read(p.journalFile(old)), p.entries(old).at(-1)];

  const listed = { runs: [{ run: old, status: "done" }], damaged: [{ run: damaged, error: { code: "damaged-run" } }] };
  expect(p.json(["archive"])).toMatchObject({ ...listed, applied: false, exit: 0 });
  expect(p.runs()).toHaveLength(5);
  expect(p.json(["archive", "--apply"])).toMatchObject({ ...listed, applied: true, exit: 0 });
  expect(p.runs()).toEqual([damaged, waiting, claimed, recent]);
  expect(p.read(`.opc/runs/.archive/${old}/journal.jsonl`)).toBe(journal);
  expect(JSON.parse(p.read(".opc/runs/.archive/manifest.json"))).toMatchObject({
    format: 1,
    runs: [{ run: old, name: "quick", journal: last.hash }],
  });
  expect(p.json(["status", "--run", old]).status).toBe("done");
  expect(p.git("status", "--short")).toBe("");
});

test("a failed run stays while the next run needs it to tell which edits have not passed", async () => {
  const p = clone();
  const failed = await runAgo(p, 99, "edits");
  expect(p.must("archive", "--delete", "1", "--apply").stdout).toContain(`${failed}  Its edits are still in the files`);
  expect(p.runs()).toEqual([failed]);
  rmSync(p.path("left.txt"));
  expect(p.json(["archive", "--apply"]).runs).toMatchObject([{ run: failed }]);
});

test("archiving at the same moment, or again after a crash, moves and lists each run once", async () => {
  const p = clone();
  const runs = [await runAgo(p, 99), await runAgo(p, 98), await runAgo(p, 97)];
  const ends = await Promise.all([1, 2, 3].map(() => p.startOpc(["archive", "--apply", "--json"]).done));
  expect(ends.flatMap(({ stdout }) => JSON.parse(stdout).runs.map(({ run }) => run)).sort()).toEqual(runs);

  renameSync(p.path(`.opc/runs/.archive/${runs[0]}`), p.path(`.opc/runs/${runs[0]}`));
  const manifest = p.read(".opc/runs/.archive/manifest.json");
  p.write(".opc/runs/.archive/manifest.json", "{");
  expect([p.json(["archive", "--apply"]).error.code, p.runs()]).toEqual(["damaged-archive", [runs[0]]]);
  p.write(".opc/runs/.archive/manifest.json", manifest);
  p.must("archive", "--apply");
  expect(JSON.parse(p.read(".opc/runs/.archive/manifest.json")).runs.map(({ run }) => run)).toEqual(runs);
});

test("archived runs count in the audit until --delete removes them", async () => {
  const p = clone();
  const [older, old] = [await runAgo(p, 24 * 40), await runAgo(p, 99)];
  const audit = p.json(["audit"]);
  p.must("archive", "--apply");
  expect([p.runs(), p.json(["audit"])]).toEqual([[], audit]);

  expect(p.json(["archive", "--delete", "soon"]).exit).toBe(2);
  expect(p.must("archive", "--delete", "30").stdout).toMatch(
    new RegExp(`To be deleted.*${older}.*--delete 30 --apply`, "s"),
  );
  expect(p.json(["archive", "--delete", "30", "--apply"]).deleted).toEqual([older]);
  expect([older, old].map((run) => p.exists(`.opc/runs/.archive/${run}`))).toEqual([false, true]);
  expect(JSON.parse(p.read(".opc/runs/.archive/manifest.json")).runs.map(({ run }) => run)).toEqual([old]);
  expect(p.json(["audit"])).not.toEqual(audit);
});
