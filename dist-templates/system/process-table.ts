/** What the system says of its processes. Linux has `/proc`, macOS has `ps`, and Windows only tells a start time. */
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { ifPossible } from "./errors.ts";

/** A sandbox may show the `/proc` of the world outside it, whose numbers are not its own. */
export const hasProc =
  process.platform === "linux" && ifPossible(() => readlinkSync("/proc/self")) === String(process.pid);

export interface Listed {
  pid: number;
  group: number;
  /** Without `/proc`: when it began, in milliseconds since 1970, rounded down. */
  startedAt?: number;
  /** Its variables, each with a separator on both sides. `ps` puts its command line before them. */
  environment(): string;
}

export const SEPARATOR = hasProc ? "\0" : " ";

/** From `/proc`. A process that has ended, and that nobody has collected yet, counts as gone. */
export function statOf(pid: number): { group: number; started: string } | undefined {
  const text = ifPossible(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  // The program's name comes first, in brackets, and may hold anything.
  const fields = text?.slice(text.lastIndexOf(")") + 2).split(" ");
  return fields && fields[0] !== "Z" ? { group: Number(fields[2]), started: fields[19] ?? "" } : undefined;
}

/** Nothing where the program cannot run, as `ps` cannot in a sandbox on macOS. */
function outputOf(program: string, args: string[]): string {
  const env = { ...process.env, LC_ALL: "C", TZ: "UTC" };
  const options = { encoding: "utf8", env, maxBuffer: 2 ** 26, timeout: 20_000, windowsHide: true } as const;
  return spawnSync(program, args, options).stdout ?? "";
}

const columns = (...names: string[]): string[] => names.flatMap((name) => ["-o", `${name}=`]);

/**
 * Without `/proc`: when the process with this id began, in milliseconds since 1970, rounded down. It is Infinity for
 * one that has ended and has not been collected, and NaN where the system does not say.
 */
export function startedAt(pid: number): number {
  if (process.platform === "win32") {
    const script = `([DateTimeOffset](Get-Process -Id ${pid}).StartTime).ToUnixTimeMilliseconds()`;
    return Number.parseInt(outputOf("powershell.exe", ["-NoProfile", "-NonInteractive", "-Command", script]), 10);
  }
  const [, state, time] = /(\S+) +(.*\d)/.exec(outputOf("ps", [...columns("stat", "lstart"), "-p", `${pid}`])) ?? [];
  return state?.startsWith("Z") ? Infinity : time ? Date.parse(`${time} UTC`) : Number.NaN;
}

/** The living processes, on the systems that have process groups. */
export function listProcesses(): Listed[] {
  if (hasProc) {
    return readdirSync("/proc").flatMap((name) => {
      const stat = /^\d+$/.test(name) ? statOf(Number(name)) : undefined;
      const environment = (): string => `\0${ifPossible(() => readFileSync(`/proc/${name}/environ`, "utf8")) ?? ""}\0`;
      return stat ? [{ pid: Number(name), group: stat.group, environment }] : [];
    });
  }
  if (process.platform !== "darwin") return [];
  const table = outputOf("ps", ["-xEww", ...columns("pid", "pgid", "stat", "lstart", "command")]);
  const rows = table.matchAll(/^ *(\d+) +(\d+) +[^Z\s]\S* +(.*?:\d\d \d{4}) (.*)$/gm);
  return Array.from(rows, ([, pid, group, time, command]) => ({
    pid: Number(pid),
    group: Number(group),
    startedAt: Date.parse(`${time} UTC`),
    environment: () => ` ${command} `,
  }));
}
