import { describe, expect, test } from "vitest";
import { builtOnce } from "../../runtime/support.ts";
import { HOSTILE, STORY, storyAnswers } from "./story.ts";
import { hasTmux, terminal } from "./terminal.ts";

const HELD = 'until [ -e "$HOME/go" ]; do sleep 0.1; done';
const ESCAPE = "\u001b";

const clone = builtOnce({
  ...STORY,
  ".opc/flows/held.yaml": {
    steps: [
      { id: "build", phase: "Build", agent: "coder" },
      { id: "tests", phase: "Check", run: HELD },
      { id: "look", review: "reader" },
    ],
  },
  ".opc/flows/long.yaml": {
    steps: Array.from({ length: 40 }, (_, index) =>
      index === 25 ? { id: "tests", run: HELD } : { id: `step-${index}`, assert: "run.id != ''" },
    ),
  },
  ".opc/flows/fix.yaml": "steps:\n  - { id: verify, gate: ready, fix: coder }\n",
});

if (!hasTmux) process.stderr.write("Skipped the tests in a real terminal: there is no tmux on the PATH.\n");

describe.skipIf(!hasTmux)("in a terminal", () => {
  test("a run shows its phases, who is working and its limits, and leaves only its account", async () => {
    const p = clone();
    const shell = terminal(p);
    p.scenario({ build: { summary: `Built ${"界".repeat(80)}` } });
    shell.type("opc run held --scenario ../scenario.json");

    const live = await shell.showing(/[⠀-⣿] tests +\d+s +run: until.*\n.*\n\nAgent calls/);
    expect(live).toMatch(
      /Build\n✓ build .* coder: Built 界+…\nCheck\n.*\n· look +review: reader\n\nAgent calls 1 of 100/,
    );
    expect(shell.screen("-e")).toContain(`${ESCAPE}[32m`);

    p.write("../go", "");
    await shell.showing(/prompt and log/);
    expect(shell.history()).not.toMatch(/[⠀-⣿]/);
    expect(shell.history().match(/✓ build/g)).toHaveLength(1);
  });

  test("a flow that is taller than the screen shows the step in progress, without colour under NO_COLOR", async () => {
    const p = clone();
    const shell = terminal(p, { columns: 50, rows: 14, env: { NO_COLOR: "1" } });
    shell.type("opc run long");

    const live = await shell.showing(/[⠀-⣿] tests[\s\S]*Agent calls/);
    expect(live).toMatch(/⋮ \d+ more lines\n[\s\S]*tests[\s\S]*\n⋮ \d+ more lines/);

    p.write("../go", "");
    expect(await shell.showing(/prompt and log/)).toMatch(/\(long\) is done\./);
    expect(shell.history("-e")).not.toContain(ESCAPE);
  });

  test("Ctrl-C leaves the steps, the cursor, and the command to go on with", async () => {
    const shell = terminal(clone());
    shell.type("opc run long");
    await shell.showing(/[⠀-⣿] tests/);

    shell.tmux("send-keys", "C-c");

    expect(await shell.showing(/Go on with/)).toMatch(/… tests/);
    expect(shell.tmux("display-message", "-p", "#{cursor_flag} #{wrap_flag}")).toBe("1 1\n");
    shell.type("clear; opc status --watch");
    await shell.showing(/Idle: nothing is running it\.\nGo on with: .* resume/);
  });

  test("questions and halts are asked in place, and outside text stays text", async () => {
    const p = clone();
    const shell = terminal(p, { rows: 50 });
    const title = shell.tmux("display-message", "-p", "#{pane_title}");
    p.scenario(storyAnswers(HOSTILE));
    p.write("../said", HOSTILE);
    shell.type("opc run ship Coupons --scenario ../scenario.json");

    expect(await shell.showing(/\(approve, reject\)/)).toContain("  coupons.\\u{1b}]0;title");
    shell.type("a");
    expect(await shell.showing(/\(retry, skip, stop\)/)).toMatch(
      /screens\/browsers, which did not pass[\s\S]*skip +go on/,
    );
    shell.type("skip");
    await shell.showing(/Why may the run go on/);
    shell.type("No browser");

    expect(await shell.showing(/prompt and log/)).toContain(
      "is done, with 1 step skipped and 1 critical finding open.",
    );
    expect(shell.tmux("display-message", "-p", "#{pane_title}")).toBe(title);
    expect(shell.history()).toContain("opc run ship Coupons");
  });

  test("--watch shows the rounds of a run that a chat drives, and Ctrl-C ends only the watching", async () => {
    const p = clone();
    const [fix] = p.json(["start", "fix"]).work;
    const shell = terminal(p);
    shell.type("opc status --watch");
    await shell.showing(/✗ round 1 +1 critical finding\n +. fix .* coder is fixing 1 finding/);

    p.write("notes.txt", "fixed\n");
    p.submit(fix, { resolutions: [{ finding: 1, status: "fixed", note: "Rounded." }] });
    await shell.showing(/1 critical finding → the fixer claims 1 fixed\n.*reader is reviewing\n.*thinker is reviewing/);
    shell.tmux("send-keys", "C-c");

    await shell.showing(/Go on with: .* next/);
    expect(p.json(["status"]).work).toHaveLength(2);
  });
});
