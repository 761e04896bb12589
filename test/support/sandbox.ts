import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { systemFolders, systemVariables } from "./system.ts";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
export const OPC = join(REPOSITORY, "dist/opc.js");

/** The least that a project needs: settings, a role that writes and two that read. */
export const STARTER = {
  ".opc/opc.yaml": "version: 1\n",
  ".opc/roles/coder.yaml": "description: Changes the code.\naccess: write\ninstructions: Make the change.\n",
  ".opc/roles/reader.yaml": "description: Reviews the code.\ninstructions: Look for faults.\n",
  ".opc/roles/thinker.yaml": "description: Finds another way.\ninstructions: Think it over.\n",
  "notes.txt": "alpha\nbeta\ngamma\n",
};

/** File content from a template literal that starts on its own line, or from a value, as JSON. */
export function fileText(content) {
  if (content instanceof Uint8Array) return content;
  if (typeof content !== "string") return `${JSON.stringify(content, null, 2)}\n`;
  const [, margin] = /^\n( *)/.exec(content) ?? [];
  if (margin === undefined) return content;
  const lines = content.trimEnd().split("\n").slice(1);
  return `${lines.map((line) => line.slice(margin.length)).join("\n")}\n`;
}

/** A git repository in a temporary folder, with a home and an environment of its own. Its path holds a space. */
export class Sandbox {
  home = realpathSync.native(mkdtempSync(join(tmpdir(), "opc-test-")));
  root = join(this.home, "the project");
  env: Record<string, string> = {
    ...systemVariables(this.home),
    PATH: [join(this.home, "bin"), dirname(process.execPath), ...systemFolders()].join(delimiter),
    HOME: this.home,
    NO_COLOR: "1",
    GIT_AUTHOR_NAME: "Test",
    GIT_AUTHOR_EMAIL: "test@example.com",
    GIT_COMMITTER_NAME: "Test",
    GIT_COMMITTER_EMAIL: "test@example.com",
  };

  constructor(files = {}, { git = true } = {}) {
    mkdirSync(this.root);
    this.writeAll(files);
    if (!git) return;
    this.git("init", "--quiet", "--initial-branch=main");
    this.commit();
  }

  path(name) {
    return resolve(this.root, name);
  }

  write(name, content, mode?) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), fileText(content), { mode });
  }

  /** Puts a shell script on the PATH. A `folder` other than the usual one goes to the front of it. */
  addProgram(name, script, folder = "bin") {
    const bin = join(this.home, folder);
    this.write(join(bin, name), `#!/bin/sh\n${script}\n`, 0o755);
    if (process.platform === "win32") this.write(join(bin, `${name}.cmd`), `@sh "%~dp0${name}" %*\r\n`);
    if (!this.env.PATH.split(delimiter).includes(bin)) this.env.PATH = `${bin}${delimiter}${this.env.PATH}`;
  }

  writeAll(files) {
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  exists(name) {
    return existsSync(this.path(name));
  }

  /** Runs a program to its end. It blocks, so use `start` when a mock server in this process must answer. */
  exec(program, args, { env = {}, cwd = ".", input = "" } = {}) {
    const options = { cwd: this.path(cwd), env: { ...this.env, ...env }, input, maxBuffer: 2 ** 28, timeout: 150_000 };
    const { status, stdout, stderr } = spawnSync(program, args, { ...options, encoding: "utf8" });
    return { exit: status, stdout, stderr };
  }

  /** Starts a program in a process group of its own. `done` gives what `exec` would. */
  start(program, args, { env = {}, cwd = ".", input = "" } = {}) {
    const child = spawn(program, args, { cwd: this.path(cwd), env: { ...this.env, ...env }, detached: true });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text;
      });
    }
    child.stdin.on("error", () => {}).end(input);
    const done = new Promise((settle) => child.on("close", (exit) => settle({ exit, ...output })));
    return { child, done };
  }

  git(...args) {
    return this.exec("git", args).stdout;
  }

  commit() {
    this.git("add", "--all");
    this.git("commit", "--quiet", "--allow-empty", "--message", "Work");
  }

  opc(args, options?) {
    return this.exec(process.execPath, [OPC, ...args], options);
  }

  startOpc(args, options?) {
    return this.start(process.execPath, [OPC, ...args], options);
  }

  /** Runs opc, and throws unless it exits with 0. */
  must(...args) {
    const done = this.opc(args);
    if (done.exit !== 0)
      throw new Error(`opc ${args.join(" ")} exited with ${done.exit}\n${done.stdout}${done.stderr}`);
    return done;
  }

  /** The value that opc prints under `--json`, with its exit code as `exit`. */
  json(args, options?) {
    const { exit, stdout, stderr } = this.opc([...args, "--json"], options);
    if (stdout === "") throw new Error(`opc ${args.join(" ")} printed no JSON\n${stderr}`);
    return { ...JSON.parse(stdout), exit };
  }

  remove() {
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }
}
