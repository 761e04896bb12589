import { findProgram } from "./programs.ts";

/**
 * The shells that `sh` may be. A missing one has no program in its `command`. The `sh` of macOS is bash 3.2, built so
 * that `echo` reads backslashes. The nearest that can be installed is bash 4.4, which is told to act like it.
 */
export const SHELLS = [
  { name: "dash", command: [findProgram("dash")] },
  { name: "busybox", command: [findProgram("busybox"), "sh"] },
  { name: "bash", command: [findProgram("bash"), "--posix"] },
  {
    name: "bash-4.4",
    command: [findProgram("bash-4.4"), "--posix"],
    env: { BASH_COMPAT: "3.2", BASHOPTS: "xpg_echo" },
  },
];
