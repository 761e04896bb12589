/** Locks and processes where there is no `/proc`. */
import { once } from "node:events";
import { readdirSync, renameSync, rmSync, utimesSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { builtProject } from "#support/project.ts";
import { ifPossible } from "#system/errors.ts";
import { statOf } from "#system/process-table.ts";
import { addMacPs, CAN_PRETEND, pretend } from "./pretend.ts";

const PATIENTLY = { timeout: 60_000 };
const isRunning = (pid) => statOf(pid) !== undefined;

function started(box, script = "exec sleep 600", env = {}) {
  const { child } = box.start("sh", ["-c", script], { env });
  onTestFinished(() => ifPossible(() => process.kill(-child.pid, "SIGKILL")));
  return child;
}

/** The ids that a command has written to the file `pids`, once there are `count`. */
async function pidsIn(box, count) {
  const read = () => (ifPossible(() => box.read("pids"))?.match(/\d+(?=\n)/g) ?? []).map(Number);
  await expect.poll(read, PATIENTLY).toHaveLength(count);
  onTestFinished(() => {
    for (const pid of read().filter(isRunning)) process.kill(pid, "SIGKILL");
  });
  return read();
}

const allEnd = (pids) => expect.poll(() => pids.filter(isRunning), PATIENTLY).toEqual([]);

/** A lease that the process with this mark took, and has not renewed for a long time. */
function silentLease(box, Locks, { pid, started }) {
  const locks = new Locks(box.path("locks"));
  locks.lease("a");
  const [name] = readdirSync(box.path("locks"));
  const [key, place] = name.split("-");
  const file = box.path(`locks/${[key, place, pid, started, "x"].join("-")}`);
  renameSync(box.path(`locks/${name}`), file);
  utimesSync(file, 0, 0);
  return locks;
}

describe.runIf(CAN_PRETEND).each(["darwin", "win32"])("as on %s", (platform) => {
  test("a suspended process keeps its lock, until it is gone", async () => {
    const { box, Locks, markOf } = await pretend(platform);
    const holder = started(box);
    const locks = silentLease(box, Locks, markOf(holder.pid));
    holder.kill("SIGSTOP");
    expect(locks.lease("a")).toBeUndefined();

    holder.kill("SIGKILL");
    await once(holder, "exit");
    expect(locks.lease("a")).toBeDefined();
  });

  test("a process that got the id of an earlier one neither has its lock nor is ended for it", async () => {
    const { box, Locks, markOf, isAlive, killOrphanedGroup } = await pretend(platform);
    const other = started(box, "exec sleep 600", { OPC_ARTIFACTS: "/runs/r-one/artifacts" });
    const earlier = { ...markOf(other.pid), started: String(Date.now() - 60_000) };
    expect([isAlive(markOf(other.pid)), isAlive(earlier)]).toEqual([true, false]);
    expect(silentLease(box, Locks, earlier).lease("a")).toBeDefined();

    killOrphanedGroup(earlier, "r-one");
    other.kill("SIGTERM");
    expect(await once(other, "exit")).toEqual([null, "SIGTERM"]);
  });

  test("where the system will not say when a process began, the heartbeat decides", async () => {
    const { box, Locks, markOf, isAlive } = await pretend(platform);
    for (const program of ["ps", "powershell.exe"]) box.addProgram(program, "exit 126");
    const mark = markOf(started(box).pid);
    expect(isAlive(mark)).toBeUndefined();
    expect(silentLease(box, Locks, mark).lease("a")).toBeDefined();
  });

  test("a command that is aborted takes all that it started along", async () => {
    const { box, inShell, runProcess } = await pretend(platform);
    const controller = new AbortController();
    const command = await inShell("sh -c 'sleep 600 & echo $! >>pids; wait' & echo $! >>pids; wait");
    const running = runProcess({
      ...command,
      cwd: box.root,
      env: box.env,
      log: box.path("log"),
      signal: controller.signal,
    });
    const pids = await pidsIn(box, 2);
    controller.abort();
    await expect(running).rejects.toThrow();
    await allEnd(pids);
  });

  test("a service is ended by a later command", async () => {
    const { box, noteLeftovers, endLeftovers } = await pretend(platform);
    const service = started(box, "sleep 600 & echo $! >pids; wait");
    const pids = await pidsIn(box, 1);
    noteLeftovers(box.root, service.pid);
    await endLeftovers(box.root, "OPC_SERVICE=none");
    await allEnd([service.pid, ...pids]);
  });
});

describe.runIf(CAN_PRETEND)("as on macOS", () => {
  async function leaderless(env) {
    const system = await pretend("darwin");
    const leader = started(system.box, "sleep 600 & echo $! >pids", env);
    const mark = system.markOf(leader.pid);
    await once(leader, "exit");
    return { ...system, mark, pids: await pidsIn(system.box, 1) };
  }

  test("a group whose leader died is ended, but only for its own run", async () => {
    const { killOrphanedGroup, isAlive, markOf, mark, pids } = await leaderless({ OPC_ARTIFACTS: "/r-one/artifacts" });
    killOrphanedGroup(mark, "r-two");
    expect(isAlive(markOf(pids[0]))).toBe(true);
    killOrphanedGroup(mark, "r-one");
    await allEnd(pids);
  });

  test("a member whose environment is hidden counts if it began while the lease was held", async () => {
    const { killOrphanedGroup, isAlive, markOf, mark, pids } = await leaderless({});
    killOrphanedGroup(mark, "r-one", Date.now() - 60_000);
    expect(isAlive(markOf(pids[0]))).toBe(true);
    killOrphanedGroup(mark, "r-one", Date.now());
    await allEnd(pids);
  });

  test("after opc is killed, `opc resume` ends the command that it left, and asks about it", async () => {
    const run = "sleep 600 & echo $! >pids; wait";
    const box = builtProject({ ".opc/flows/slow.yaml": { steps: [{ run }] }, ".gitignore": "pids\n" });
    addMacPs(box);
    box.write("../darwin.cjs", 'Object.defineProperty(process, "platform", { value: "darwin" });\n');
    box.env.NODE_OPTIONS = `--require ${JSON.stringify(box.path("../darwin.cjs"))}`;
    const { child, done } = box.startOpc(["run", "slow"]);
    const pids = await pidsIn(box, 1);
    // Asking `ps` about the command takes a moment, and only then is it on the lease.
    const isAdopted = () => box.exec("sh", ["-c", "grep -h '^[0-9][0-9]* ' .opc/runs/*/locks/*"]).stdout !== "";
    await expect.poll(isAdopted, PATIENTLY).toBe(true);
    child.kill("SIGKILL");
    await done;

    expect(box.json(["resume"]).status).toBe("waiting");
    await allEnd(pids);
  });
});

describe.runIf(CAN_PRETEND)("as on Windows", () => {
  test("a command runs in Git's sh, whole and with its backslashes, and a failure is not hidden", async () => {
    const { box, inShell, runProcess } = await pretend("win32");
    const run = async (text) => {
      const command = await inShell(text);
      expect(command.program).toMatch(/Git\/usr\/bin\/sh\.exe$/);
      expect(command.args.join(" ")).toMatch(/^[^\\]{1,8000}$/);
      return runProcess({ ...command, cwd: box.root, env: box.env, log: box.path("log") });
    };
    const long = `: ${"x".repeat(9000)}\nprintf %s 'a\\\\b' "$OPC_SCRIPT"\nexit 3`;
    expect(await run(long)).toMatchObject({ code: 3, stdout: "a\\\\b" });
    expect(await run("(exit 4)\necho on")).toMatchObject({ code: 4, stdout: "" });
    expect(await run("false | cat")).toMatchObject({ code: 1 });
  });

  test("without a shell, the error says what to install", async () => {
    const { box, inShell } = await pretend("win32");
    rmSync(box.path("../Git"), { recursive: true });
    await expect(inShell("true")).rejects.toThrow(/there is none\. Install Git for Windows/);
  });
});
