/** `npm start`: runs the review-loop example in a temporary repository, with scripted agents and real commands. */
import { cpSync, mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execaSync } from "execa";
import { paint, shellWord } from "#system/terminal.ts";

const OPC = fileURLToPath(new URL("../dist/opc.js", import.meta.url));
const EXAMPLE = fileURLToPath(new URL("review-loop", import.meta.url));
const TASK = "Make slug() drop punctuation and accents";
const FORCE_PUSH = "git push --force origin main";

const root = realpathSync(mkdtempSync(join(tmpdir(), "opc-demo-")));
const inProject = execaSync({ cwd: root });

function heading(text: string): void {
  console.log(`\n${paint("bold", text)}`);
}

function opc(...args: string[]): void {
  console.log(paint("dim", `$ opc ${args.map(shellWord).join(" ")}`));
  const { exitCode } = inProject(process.execPath, [OPC, ...args], { stdio: "inherit", reject: false });
  if (exitCode !== 0) throw new Error(`\`opc ${args[0]}\` exited with ${exitCode}.`);
}

/** The person's own hooks and signing key have no business here. */
function commitAll(): void {
  const settings = ["user.name=opc", "user.email=demo@example.com", "commit.gpgsign=false", "core.hooksPath=/dev/null"];
  inProject("git", ["add", "--all"]);
  inProject("git", [...settings.flatMap((setting) => ["-c", setting]), "commit", "--quiet", "--message", "Start"]);
}

function showTests(shouldPass: boolean): void {
  console.log(paint("dim", "$ node --test slug.check.mjs"));
  const args = ["--test", "--test-reporter=tap", "slug.check.mjs"];
  const { stdout, failed } = inProject(process.execPath, args, { reject: false });
  console.log(stdout.match(/^(not )?ok .*/gm)?.join("\n"));
  if (failed === shouldPass) throw new Error(`The example's tests should ${shouldPass ? "pass" : "fail"} here.`);
}

/** Starts the installed script as Claude Code would before a shell command. */
function showGuard(): void {
  const call = { hook_event_name: "PreToolUse", cwd: root, tool_name: "Bash", tool_input: { command: FORCE_PUSH } };
  const script = join(root, ".claude/opc/guard.sh");
  const { stdout } = inProject("sh", [script, "claude"], { input: JSON.stringify({ session_id: "demo", ...call }) });
  const { permissionDecision, permissionDecisionReason } = JSON.parse(stdout || "{}").hookSpecificOutput ?? {};
  if (permissionDecision !== "deny") throw new Error("The hook did not refuse the force push.");
  console.log(`.claude/opc/guard.sh answers ${paint("red", "deny")}: ${permissionDecisionReason}`);
}

function demonstrate(): void {
  cpSync(EXAMPLE, root, { recursive: true });
  inProject("git", ["init", "--quiet"]);
  console.log(`Copied examples/review-loop to ${root}.`);
  console.log("The agents are scripted, so no model is called and no account is needed. Everything else is real.");

  heading("1. The program fails its tests");
  showTests(false);

  heading("2. Compile .opc/ into scripts, hooks and bindings");
  opc("build");
  inProject(process.execPath, [OPC, "install"]);
  console.log("Installed for Claude Code, Cursor and Codex, in this copy only (`opc install`).");
  commitAll();

  heading("3. Run the flow: the first attempt fails a test, a fix fixes it, and the reviewers pass it");
  opc("run", "ship", "--scenario", ".opc/tests/demo.yaml");

  heading("4. The tests pass");
  showTests(true);

  heading(`5. An agent tries \`${FORCE_PUSH}\``);
  showGuard();

  heading("To run it with real agents, sign in to Claude Code, Cursor or Codex, and then:");
  console.log("  npm install --global .    # puts `opc` on your PATH");
  console.log(`  cd ${shellWord(root)}\n  git restore slug.mjs\n  opc run ship ${shellWord(TASK)}`);
}

try {
  demonstrate();
} catch (error) {
  console.error(`\nThe demonstration stopped. It needs git and sh. ${(error as Error).message}`);
  process.exitCode = 1;
}
