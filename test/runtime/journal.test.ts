import { appendFileSync, readdirSync, renameSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { FileJournal } from "#runtime/journal/journal.ts";
import { folder } from "#support/project.ts";
import { ON_WINDOWS } from "#support/system.ts";
import { Locks } from "#system/locks.ts";
import { killOrphanedGroup } from "#system/process-groups.ts";
import { isAlive, markOf } from "#system/processes.ts";
import { until } from "./support.ts";

const FILE = "r1/journal.jsonl";
const answered = (ticket) => ({ type: "answered", ticket, answer: { reply: { summary: `é✓ ${ticket}\n` } } });
const open = (box) => new FileJournal(box.path("r1"), new Locks(box.path("r1/locks")));

function journalOf(...tickets) {
  const box = folder({ [FILE]: "" }, { git: false });
  const journal = open(box);
  for (const ticket of tickets) journal.append(() => [answered(ticket)]);
  const reread = () => {
    const fresh = open(box);
    fresh.read();
    return fresh.entries.map((entry) => entry.ticket);
  };
  return { box, journal, reread };
}

describe("the journal", () => {
  test("gives each reader only the lines that are new to it", () => {
    const { box, journal } = journalOf("a");
    const reader = open(box);
    reader.read();
    journal.append(() => [answered("b"), answered("c")]);
    reader.append(() => [answered(`after ${reader.entries.length}`)]);
    reader.read();
    expect(reader.entries.map(({ ticket }) => ticket)).toEqual(["a", "b", "c", "after 3"]);
  });

  test("drops a last line that was torn at any byte, and goes on after it", () => {
    const { box, reread } = journalOf("a", "b");
    const whole = Buffer.from(box.read(FILE));
    for (let length = whole.indexOf("\n") + 1; length < whole.length; length++) {
      box.write(FILE, whole.subarray(0, length));
      expect(reread()).toEqual(["a"]);
    }
    open(box).append(() => [answered("c")]);
    expect(reread()).toEqual(["a", "c"]);
  });

  test("notices a change to any byte of a whole line, the last one included", () => {
    const { box, reread } = journalOf("a", "b");
    const whole = Buffer.from(box.read(FILE));
    for (let at = 0; at < whole.length - 1; at++) {
      box.write(FILE, whole.with(at, whole[at] ^ 1));
      expect(reread, `byte ${at}`).toThrow(/Run r1 is damaged: line [12] of journal.jsonl/);
    }
  });

  test.each([
    ["removed", ([a, , c]) => [a, c]],
    ["moved", ([a, b, c]) => [a, c, b]],
    ["repeated", ([a, b, c]) => [a, a, b, c]],
  ])("notices a line that was %s, and does not write after it", (_, damage) => {
    const { box } = journalOf("a", "b", "c");
    const damaged = `${damage(box.read(FILE).split("\n")).join("\n")}\n`;
    box.write(FILE, damaged);
    expect(() => open(box).append(() => [answered("d")])).toThrow(/line 2 .* does not follow/);
    expect(box.read(FILE)).toBe(damaged);
  });

  test("refuses a newer format by name", () => {
    const { box, reread } = journalOf();
    box.write(FILE, '{"type":"opened","format":3}\n');
    expect(reread).toThrow(/newer opc \(journal format 3/);
  });
});

describe("leases", () => {
  /** Windows has no signals. */
  const testSignals = test.skipIf(ON_WINDOWS);

  /** Makes the only lease look as if a process in another sandbox held it, under a process id that is alive here. */
  function moveElsewhere(box) {
    const [name] = readdirSync(box.path("locks"));
    const moved = box.path(`locks/${name.replace(/-\w+-/, "-elsewhere-")}`);
    renameSync(box.path(`locks/${name}`), moved);
    return moved;
  }

  function sleeper(box, script = "exec sleep 600", env = {}) {
    const { child, done } = box.start("sh", ["-c", script], { env });
    return { mark: markOf(child.pid), child, done };
  }

  test("only one holder at a time, for each name", () => {
    const locks = new Locks(folder({}, { git: false }).path("locks"));
    const first = locks.lease("a");
    expect([locks.lease("a"), locks.isHeld("a"), locks.isHeld("b")]).toEqual([undefined, true, false]);
    first.release();
    expect(locks.lease("a")).toBeDefined();
  });

  testSignals("a holder in another sandbox counts by its heartbeat, and its processes are left alone", async () => {
    const box = folder({}, { git: false });
    const locks = new Locks(box.path("locks"));
    const bystander = sleeper(box);
    locks.lease("a").adopt(bystander.child.pid);
    const file = moveElsewhere(box);
    utimesSync(file, new Date(), new Date(Date.now() + 7000));
    expect(locks.lease("a")).toBeUndefined();
    utimesSync(file, 0, 0);
    expect(locks.lease("a")).toBeDefined();
    bystander.child.kill("SIGTERM");
    await bystander.done;
    expect(bystander.child.signalCode).toBe("SIGTERM");
  });

  testSignals(
    "recovery ends the group of a dead holder, but not a process that has since got the same id",
    async () => {
      const box = folder({}, { git: false });
      const locks = new Locks(box.path("locks"));
      const [left, unrelated] = [sleeper(box), sleeper(box)];
      locks.lease("a").adopt(left.child.pid);
      const [name] = readdirSync(box.path("locks"));
      appendFileSync(box.path(`locks/${name}`), `${unrelated.child.pid} an earlier start\n`);
      const gone = box.exec("sh", ["-c", "echo $$"]).stdout.trim();
      renameSync(box.path(`locks/${name}`), box.path(`locks/${name.replace(`-${process.pid}-`, `-${gone}-`)}`));

      locks.recover();
      unrelated.child.kill("SIGTERM");
      await Promise.all([left.done, unrelated.done]);
      expect([left.child.signalCode, unrelated.child.signalCode]).toEqual(["SIGKILL", "SIGTERM"]);
      expect(readdirSync(box.path("locks"))).toEqual([]);
    },
  );

  // macOS may hide the environment of its own programs.
  test.runIf(process.platform === "linux")(
    "a group that outlived its leader is ended only for its own run",
    async () => {
      const box = folder({}, { git: false });
      const script = "sleep 600 & echo $! > member; until [ -e go ]; do sleep 0.05; done";
      const { mark, child, done } = sleeper(box, script, { OPC_ARTIFACTS: "/runs/r-one/artifacts" });
      box.write("go", "");
      await until(() => child.exitCode !== null);
      const member = markOf(Number(box.read("member")));
      killOrphanedGroup(mark, "r-two");
      expect(isAlive(member)).toBe(true);
      killOrphanedGroup(mark, "r-one");
      await done;
      await until(() => !isAlive(member));
    },
  );
});
