import { cpSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Run } from "#runtime/runs/run.ts";
import { REPOSITORY } from "#support/sandbox.ts";
import { builtOnce } from "./support.ts";

const clone = builtOnce({
  ".opc/flows/notes.yaml": {
    steps: [
      { id: "write", run: 'echo kept > "$OPC_ARTIFACTS/note"; printf %s "$OPC_ARTIFACTS/note"; echo new > new.txt' },
      { id: "apart", isolate: "worktree", steps: [{ run: "echo merged > merged.txt" }] },
      { id: "look", review: ["reader"] },
      { id: "read", run: 'cp "$NOTE" read.txt', env: { NOTE: "${{ steps.write.stdout }}" } },
    ],
  },
});

test("a journal names no folder of this machine, and its run goes on in a project that has moved", () => {
  const p = clone();
  const [before] = p.json(["start", "notes"]).work;
  expect(before.prompt).toContain(`${p.root}/.opc/runs/`);
  expect(p.read(p.journalFile())).not.toContain(p.home);
  const paths = p.entries().flatMap(({ answer = {} }) => answer.log ?? answer.patch ?? answer.worktree ?? []);
  expect(paths.map((path) => path.slice(0, 10))).toEqual(Array(paths.length).fill(".opc/runs/"));
  expect(paths.length).toBeGreaterThan(2);

  const moved = p.path("../moved here");
  renameSync(p.root, moved);
  const opc = (args, input?) =>
    JSON.parse(p.exec(process.execPath, [".opc/dist/opc.mjs", ...args, "--json"], { cwd: moved, input }).stdout);
  const [after] = opc(["next"]).work;
  expect(after.prompt).toContain(`${moved}/.opc/runs/`);
  expect(after.prompt).not.toContain(`${p.root}/`);
  expect(opc(["submit", after.ticket], '{ "summary": "Read.", "findings": [] }').status).toBe("done");
  expect(p.read("../moved here/read.txt")).toBe("kept\n");
});

test("the absolute paths of format 1 are read as paths of the project that has the run now", async () => {
  const p = clone();
  cpSync(join(REPOSITORY, "test/runtime/stored/format-1"), p.path(".opc"), { recursive: true });
  const [id] = p.runs();
  const { history } = await Run.load(p.root, id);

  expect(history.flatMap(({ answer }) => answer?.log ?? [])).toEqual([
    p.path(`.opc/runs/${id}/logs/check-1-a2f465d2/std.out`),
    p.path(`.opc/runs/${id}/logs/check-2-ea9f0d7d/std.out`),
  ]);
});
