/**
 * Follows a page as a reader would. Gives the number of `console` blocks.
 *
 * - A block whose first line is `# PATH` or `// PATH` is saved as that file.
 * - In a `console` block, each `$ ` line is run, and must print what follows it. `…` stands for any text.
 * - Every command must exit with 0, but the last of a block marked `exit=N`.
 */
import { expect } from "vitest";
import { OPC } from "#support/sandbox.ts";

const FENCED = /^```(\w+)(.*)\n([\s\S]*?)^```$/gm;

export function follow(page, sandbox) {
  sandbox.write("../bin/opc", `#!/bin/sh\nexec "${process.execPath}" "${OPC}" "$@"\n`, 0o755);
  let blocks = 0;
  for (const [, language, marks, text] of page.matchAll(FENCED)) {
    const path = /^(?:#|\/\/) (\S+\.\w+)\n/.exec(text)?.[1];
    if (path) sandbox.write(path, text);
    if (language !== "console") continue;
    type(sandbox, text, Number(/\bexit=(\d+)/.exec(marks)?.[1] ?? 0));
    blocks++;
  }
  return blocks;
}

function type(sandbox, transcript, lastExit) {
  const turns = transcript.split(/^\$ /m).slice(1);
  for (const [index, turn] of turns.entries()) {
    const [command, ...shown] = turn.trimEnd().split("\n");
    const { exit, stdout } = sandbox.exec("sh", ["-c", `exec 2>&1; ${command}`]);
    expect(stdout, command).toMatch(patternOf(shown));
    expect(exit, `${command}\n${stdout}`).toBe(index === turns.length - 1 ? lastExit : 0);
  }
}

function patternOf(lines) {
  const line = (text) => `${text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/ *… */g, ".*")}\\n`;
  return new RegExp(`^${lines.map((text) => (text === "…" ? "(?:.*\\n)*" : line(text))).join("")}$`);
}
