import type { Doubt } from "#policy/shell/strict/index.ts";
import { CWD_HINT } from "#system/command-folder.ts";
import { defineDiagnostic } from "../diagnostic.ts";

const WORDING: Record<Doubt["kind"], (command: string) => { message: string; hint: string }> = {
  "cut-off": (command) => ({
    message: `In ${command}, the reader may stop early. A failure before it then looks like being cut off, and passes.`,
    hint: "Write the output to a file first, and read that. If the failure does not matter, write { COMMAND || true; } | …",
  }),
  searched: (command) => ({
    message: `${command} is a condition, so only its last program counts, and a failure before that is hidden.`,
    hint: "Write the output to a file on a line of its own, and search that. If the failure does not matter, write { COMMAND || true; } | …",
  }),
  silenced: (command) => ({
    message: `${command} may be meant as a condition, but the command fails if it does.`,
    hint: 'For a condition, write "if …; then …; fi". Otherwise put it on a line of its own.',
  }),
  fallback: (command) => ({
    message: `If the first part of ${command} fails, the lines after it decide whether the command passes.`,
    hint: 'If that is meant, write "if …; then exit 0; fi". Otherwise put the first part on a line of its own.',
  }),
  sequence: (command) => ({
    message: `A command of one line goes on after ${command} fails, and may pass.`,
    hint: 'Start it with "set -e;", or write it on several lines. If the failure does not matter, add "|| true".',
  }),
  nested: (command) => ({
    message: `${command} starts a shell of its own, where only the last program of a pipe counts.`,
    hint: "Write the pipe directly in the command, or use bash -o pipefail -c.",
  }),
  unreadable: (command) => ({
    message: `${command} cannot be read as a shell command here, so a failure before "|" or "&&" may be hidden.`,
    hint: "Check its quotes and brackets, and write $(…) in place of backticks.",
  }),
};

export const badFolder = defineDiagnostic({
  code: "bad-folder",
  severity: "error",
  describe: ({ cwd, problem }: { cwd: string; problem: string }) => ({
    message: `The cwd ${JSON.stringify(cwd)} ${problem}.`,
    hint: CWD_HINT,
  }),
});

export const hiddenFailure = defineDiagnostic({
  code: "hidden-failure",
  severity: "warning",
  describe: ({ kind, text }: Doubt) => {
    const line = text.trim().replace(/\s+/g, " ");
    return WORDING[kind](`\`${line.length > 80 ? `${line.slice(0, 79)}…` : line}\``);
  },
});
