import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { strictCommand } from "#policy/shell/strict/index.ts";
import { SHELLS } from "#support/shells.ts";
import { inShell } from "#system/shell.ts";

const cwd = mkdtempSync(join(tmpdir(), "opc-shell-"));
afterAll(() => rmSync(cwd, { recursive: true }));
const program = (name, body) => writeFileSync(join(cwd, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
program("test.sh", "echo 1 passed; echo 1 failed; exit 3");
program("long-test.sh", "seq 100000; exit 3");
program("tool", "echo ERROR; exit 4");
// As Python and Node do, it exits with 1 when its pipe is closed.
program("chatty", "trap '' PIPE; while echo line 2>/dev/null; do :; done; exit 1");

describe.for(SHELLS)("in $name", ({ name, command: [shell, ...flags], env }) => {
  beforeEach(({ skip }) => skip(!shell, `${name} is not installed`));
  const run = async (command) => {
    const { args } = await inShell(command);
    const { status, stdout, stderr } = spawnSync(shell, [...flags, ...args], {
      cwd,
      env: { ...process.env, ...env },
      encoding: "utf8",
      timeout: 20_000,
    });
    return { status, stdout, stderr };
  };

  test.each([
    ["./test.sh | tail -1", 3],
    ["false | tail -5", 1],
    ["./test.sh 2>&1 | cat | tee log", 3],
    ["./test.sh | grep -q passed", 3],
    ["./long-test.sh | head -1", 3],
    ["./tool | head -1", 4],
    ["cat missing | head -1", 1],
    ["no-such-program | tail", 127],
    ["true | ./tool | tail", 4],
    ["./test.sh | grep -v noise && echo ok", 3],
    ["./test.sh | tee log || exit 7", 7],
    ["last=$(./test.sh | tail -1)", 3],
    ['last="`./test.sh | tail -1`"', 3],
    ["./test.sh |\n  tail -1 # the summary\necho done", 3],
    ["{ false\n  echo on; } | tail\necho done", 1],
    ["{ ./test.sh | cat; } | tail", 3],
    ["exec ./test.sh | tail", 3],
    ["./test.sh <<EOF | tail\ninput\nEOF", 3],
    ["exec 9>lock 8>&1\n./test.sh | tail >&8", 3],
    ["IFS=:; set -u; ./test.sh | tail", 3],
    ["false && true\necho done", 1],
    ["./test.sh && echo ok\necho done", 3],
    ["[ -d . ] && ./test.sh && echo ok\necho done", 3],
    ["cd missing || ./test.sh && echo ok\necho done", 3],
    ["if true; then\n  ./test.sh && echo ok\nfi\necho done", 3],
    ["for n in 1 2; do\n  (exit $((2 - n))) && echo ok\ndone", 1],
    ["go() {\n  ./test.sh && echo ok\n  echo on\n}\ngo", 3],
    ["./test.sh | tail && echo ok\necho done", 3],
    ["set -e; ./test.sh && echo ok; echo done", 3],
    ["./test.sh; echo done # a comment", 3],
    ["./test.sh && echo ok; echo done;", 3],
    ["./test.sh | tail -1; echo done", 3],
    ["./test.sh; ./tool", 4],
    ["for n in 1 2; do ./test.sh; [ $n ]; done", 3],
    ["if true; then ./test.sh; fi; echo done", 3],
    ["(cd .; ./test.sh; echo done)", 3],
    ["(./test.sh); echo done", 3],
    ["(./test.sh; echo on); echo done", 3],
    ["{ ./test.sh; echo done; } | tail -1", 3],
    ["said=$(./test.sh; echo done)", 3],
    ["! ./tool | grep -q ERROR", 1],
    ["if ./tool | grep -q ERROR; then exit 5; fi", 5],
    ["found() { ./tool | grep -q ERROR; }; ! found", 1],
    ["true\n[ -f missing ] && ./test.sh && echo ok", 1],
  ])("%j fails with %i", async (command, status) => {
    expect(await run(command)).toMatchObject({ status });
  });

  test.each([
    ["yes | head -1", "y\n"],
    ["seq 1000000 | grep -q 5", ""],
    ["seq 1000000 | sort -n | sed 1q", "1\n"],
    ["./chatty | head -1", "line\n"],
    ["./chatty | cat | grep -q line", ""],
    ["seq 3 | grep 7 | cat", ""],
    ["for f in missing; do [ -f $f ] && echo $f; done | sort", ""],
    ["{ ./test.sh || true; } | tail -1", "1 failed\n"],
    ["./test.sh | tail -1 || true", "1 failed\n"],
    ["cat <<EOF | tr a b | cat\na | a && a\nEOF\necho 'a | b'", "b | b && b\na | b\n"],
    ["false; { echo $?; } | cat", "1\n"],
    ["[ -f missing ] && ./test.sh\necho done", "done\n"],
    ["[ -f missing ] && ./test.sh && echo ok\necho done", "done\n"],
    ["command -v missing >/dev/null && missing\necho done", "done\n"],
    ["seq 3 | grep -q 7 && echo found\necho done", "done\n"],
    ["for n in 1 2; do\n  ./tool && break\ndone\necho done", "ERROR\nERROR\ndone\n"],
    ["./tool && exit 1\necho done", "ERROR\ndone\n"],
    ["./tool && :\necho $?", "ERROR\n4\n"],
    ["./tool && echo ok || echo no\necho done", "ERROR\nno\ndone\n"],
    ["./test.sh >/dev/null; true", ""],
    ["./test.sh >/dev/null; echo $?", "3\n"],
    ["{ ./test.sh >/dev/null; echo on; } || true", "on\n"],
    ["[ -f missing ] && ./test.sh; echo done", "done\n"],
    ["set +e; ./test.sh >/dev/null; echo done", "done\n"],
    ["set +e\n./tool && echo ok\necho done", "ERROR\ndone\n"],
    ["cd / && here=$(pwd)\necho $here", "/\n"],
    ["case a in a) true && echo a;; esac\necho done", "a\ndone\n"],
  ])("%j passes", async (command, stdout) => {
    expect(await run(command)).toEqual({ status: 0, stdout, stderr: "" });
  });

  test.runIf(name.includes("bash"))(
    "a failed `[[ ]]` ends a command of several lines, unless it is asked",
    async () => {
      expect(await run("[[ -f missing ]]\necho done")).toMatchObject({ status: 1, stdout: "" });
      expect(await run("true && [[ -f missing ]] 2>/dev/null\necho done")).toMatchObject({ status: 1, stdout: "" });
      expect(await run("(( 1 > 2 ))\necho done")).toMatchObject({ status: 1, stdout: "" });
      expect(await run("(( 1 > 2 )) || echo a\n(( 2 > 1 ))")).toMatchObject({ status: 0, stdout: "a\n" });
      const asked =
        "[[ -f missing ]] && echo a\n[[ -f missing ]] || echo b\nif ! [[ -f missing ]]; then echo c; fi\n[[ -d . ]]";
      expect(await run(asked)).toMatchObject({ status: 0, stdout: "b\nc\n" });
    },
  );

  test("what follows a failed check on its line still runs, as it may clean up", async () => {
    expect(await run("./test.sh >/dev/null; echo tidied")).toEqual({ status: 3, stdout: "tidied\n", stderr: "" });
  });
});

test.each([
  ["python3 report.py | head", "cut-off"],
  ["! npm test | grep FAIL", "searched"],
  ["docker info >/dev/null && docker ps\necho done", "silenced"],
  ["npm test && exit 0\necho done", "fallback"],
  ["npm test && { echo ok; exit 0; }\necho done", "fallback"],
  ["./tool; echo done", "sequence"],
  ["npm test; echo done; exit 0", "sequence"],
  ["go() { npm test; echo done; }; go", "sequence"],
  ["npm test; echo done", undefined],
  ["for d in a b; do make test -C $d; done", undefined],
  ["sh -c 'npm test | tail'", "nested"],
  ["npm test | 'tail", "unreadable"],
  ["npm test | head", undefined],
  ["git log | grep -q fix && echo yes\necho done", undefined],
  ["npm test; echo $? > code", undefined],
  ["mkdir -p build; npm test", undefined],
  ["{ python3 report.py || true; } | head", undefined],
  ["bash -c 'set -o pipefail; npm test | tail'", undefined],
])("the doubt about %j is %s", (command, kind) => {
  expect(strictCommand(command).doubts.map((doubt) => doubt.kind)).toEqual(kind ? [kind] : []);
});
