import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { findProgram } from "#support/programs.ts";

export const hasTmux = findProgram("tmux") !== undefined;

/** A shell in a real terminal, in the sandbox's project. In it, `opc` is the project's bundled runtime. */
export function terminal(box, { columns = 80, rows = 24, env = {} } = {}) {
  const tmux = (...args) =>
    box.exec("tmux", ["-u", "-f", "/dev/null", "-S", box.path("../tmux"), ...args], {
      env: { LANG: "C.UTF-8", PS1: "$ ", NO_COLOR: "", ...env },
    }).stdout;
  box.write("../bin/opc", '#!/bin/sh\nexec node .opc/dist/opc.mjs "$@"\n', 0o755);
  tmux("new-session", "-d", "-x", String(columns), "-y", String(rows), "exec sh");
  onTestFinished(() => void tmux("kill-server"));

  const screen = (...options) => tmux("capture-pane", "-p", ...options).trimEnd();
  return {
    tmux,
    screen,
    /** With what has scrolled away, and with lines that the terminal had to break joined again. */
    history: (...options) => screen("-J", "-S", "-", ...options).replace(/ +$/gm, ""),
    type(line) {
      tmux("send-keys", "-l", line);
      tmux("send-keys", "Enter");
    },
    /** The screen, once it shows this. */
    async showing(pattern) {
      for (const deadline = Date.now() + 90_000; ; await sleep(50)) {
        const shown = screen();
        if (pattern.test(shown)) return shown;
        if (Date.now() > deadline) throw new Error(`The terminal never showed ${pattern}:\n${shown}`);
      }
    },
  };
}
