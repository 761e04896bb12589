import { expect, test } from "vitest";
import { advance } from "#runtime/runs/advance.ts";
import { Run } from "#runtime/runs/run.ts";
import { builtOnce } from "./support.ts";

const clone = builtOnce({ ".opc/flows/f.yaml": "steps:\n  - run: touch ran\n" });

test("a run performs and records through what it is given", async () => {
  const p = clone();
  const { id, history } = await p.open("f");
  const onDisk = p.read(p.journalFile(id));
  const entries = [...history];
  const append = (decide) => entries.push(...decide().map((body) => ({ ...body, at: new Date().toISOString() })));
  const commands = [];
  const perform = async ({ command }) => {
    commands.push(command);
    return { code: 0, stdout: "", stderr: "", timedOut: false };
  };

  const run = await Run.load(p.root, id, { perform, journal: { entries, append, read() {} } });
  await advance(run);

  expect([run.status, commands, entries.at(-1).type]).toEqual(["done", ["touch ran"], "ended"]);
  expect([p.exists("ran"), p.read(p.journalFile(id))]).toEqual([false, onDisk]);
});
