/**
 * The shell that opc ships must run on macOS, whose tools are BSD's and cannot be installed here. So it is held to the
 * programs and flags that their manuals share with GNU's and busybox's.
 */
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { emitHooks } from "#compiler/emit/hooks/index.ts";
import { render } from "#compiler/emit/templates.ts";
import { readInvocation } from "#policy/shell/arguments.ts";
import { actsOfLine } from "#policy/shell/line.ts";
import { findProgram } from "#support/programs.ts";
import { REPOSITORY } from "#support/sandbox.ts";

/** The letters of the flags that each tool has everywhere. None of them has a long flag. */
const SHARED_FLAGS = {
  awk: "Ffv",
  base64: "d",
  basename: "",
  cat: "nu",
  cmp: "ls",
  comm: "123",
  cp: "RrPpfa",
  cut: "bcdfs",
  date: "u",
  diff: "bqruN",
  dirname: "",
  du: "ks",
  echo: "",
  grep: "EFHILcefhilnoqrsvwxABC",
  head: "cn0123456789",
  ln: "fns",
  ls: "1Aadlrt",
  mkdir: "pm",
  mktemp: "dqu",
  mv: "f",
  paste: "ds",
  readlink: "",
  rm: "Rfr",
  sed: "Eefn",
  sort: "bfknortuz",
  tail: "cn0123456789",
  tee: "a",
  touch: "acmrt",
  tr: "cds",
  uniq: "cdu",
  wc: "clw",
  xargs: "0InP",
};
const NOT_EVERYWHERE = "flock md5sum nproc realpath setsid sha1sum sha256sum shuf stat tac timeout".split(" ");
const GNU_WORDS = { find: /^-(printf|fprint.*|regextype|readable|xtype)$/, sed: /\\[+?|wbs]/ };
/** bash 3.2 takes the bracket after a pattern for the end of the substitution. */
const CASE_IN_SUBSTITUTION = /\$\([^()]*\bcase\s+\S+\s+in\s+[^\s(]/;

const PLACE = { root: "/p", folder: "/p", home: "/h", treeOf: () => undefined };

function faultsOf(script) {
  const faults = actsOfLine(script, PLACE, false).flatMap(({ words }) => {
    const { program, flags, operands } = readInvocation(words);
    const own = program === "xargs" ? flags.filter(({ at }) => at < (operands[0]?.at ?? Infinity)) : flags;
    // A cluster such as `-rf` is listed as itself, and letter by letter.
    const isShared = ({ name }) =>
      !name.startsWith("--") && (name.length > 2 || SHARED_FLAGS[program].includes(name[1]));
    const isFaulty =
      NOT_EVERYWHERE.includes(program) ||
      (Object.hasOwn(SHARED_FLAGS, program) && !own.every(isShared)) ||
      words.some((word) => GNU_WORDS[program]?.test(word));
    return isFaulty ? [words.join(" ")] : [];
  });
  return [...faults, ...(CASE_IN_SUBSTITUTION.exec(script) ?? [])];
}

function commandsIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    ["run", "until", "ready", "setup"].includes(key) && typeof inner === "string" ? [inner] : commandsIn(inner),
  );
}

function libraryCommands() {
  const library = join(REPOSITORY, "dist-templates/library");
  const files = readdirSync(library, { recursive: true }).filter((name) => /^(?!tests|evals).*\.yaml$/.test(name));
  const commands = files.flatMap((name) => commandsIn(parse(readFileSync(join(library, name), "utf8"))));
  const { vars } = parse(readFileSync(join(library, "opc.yaml"), "utf8"));
  const defaultOf = (_, expression) => String(vars[expression.trim().replace("vars.", "")] || "true");
  return commands.map((command) => command.replace(/\$\{\{(.*?)\}\}/gs, defaultOf));
}

test("the check knows what GNU alone takes", () => {
  const lines = ["sed -i x a", "a | xargs -r rm", "n=$(date -d x)", "timeout 1 a", "sort --unique", "echo -n a"];
  const more = ["find . -printf x", "a=$(case $b in c) d ;; esac)", "if grep -qP a b; then :; fi"];
  expect([...lines, ...more].filter((line) => faultsOf(line).length === 0)).toEqual([]);
  expect(faultsOf("a=$(case $b in (c) d ;; esac); rm -rf a; tail -n 3 b | xargs -0 git add -A")).toEqual([]);
});

test("the library's commands and the hook scripts use only what every system has", () => {
  const hooks = emitHooks({ hosts: ["claude"], rules: [], gates: {} }).filter(({ path }) => path.endsWith(".sh"));
  const scripts = [...libraryCommands(), ...hooks.map(({ content }) => content), render("find-node.sh", {})];
  expect(scripts.length).toBeGreaterThan(20);
  expect(scripts.flatMap(faultsOf)).toEqual([]);
});

test("ShellCheck finds nothing of bash's own in the library's commands", ({ skip }) => {
  skip(!findProgram("shellcheck"), "ShellCheck is not installed");
  const input = libraryCommands().join("\n");
  const { stdout } = spawnSync("shellcheck", ["--shell=sh", "--format=gcc", "-"], { input, encoding: "utf8" });
  // The codes from 3000 are for what POSIX leaves out.
  expect(stdout.split("\n").filter((line) => /\[SC3\d{3}\]|: error:/.test(line))).toEqual([]);
});
