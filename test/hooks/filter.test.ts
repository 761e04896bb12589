/** The `sh` filter may send too much to the matcher, but never keeps from it a call that a rule objects to. */
import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { filterPatterns } from "#compiler/emit/hooks/filter.ts";
import { findProgram } from "#support/programs.ts";
import { answerTo, libraryRules, lines, patch, ROOT, read, shell, write } from "../policy/matcher.ts";
import { installedOnce } from "./installed-once.ts";

const SEED = 20_260_101;
const POLICIES = ["safety", "green", "honest-tests", "web", "hold"];

/** A rule's keys, then lines that it objects to. Each is tried alone, so that no other rule's words cover for it. */
const AIMS = [
  [{ command: ["git push"], flags: ["-f"] }, "git push -f", "git -C app push -uf origin", "/usr/bin/git.exe push -f"],
  [{ command: ["pip install"] }, "python3 -mpip install x", "uv run pip -q install x", "pip@24 install x"],
  [{ command: ["MSBuild Pack"], args: ["Go*"] }, "MSBuild.EXE Pack GoLIVE", "env -SMSBuild\\ Pack\\ Go"],
  [{ command: ["rm -r"] }, "REMOVE-ITEM -Recurse a", "pwsh -c ri -r a", "mise exec -- rm -r a"],
  [{ command: ["sed -i"] }, "gsed -i x a", "/opt/homebrew/bin/gsed -i x a"],
  [{ command: ["g++"] }, "g++ a.cc"],
  [{ command: ["rails db:drop"] }, "bin/rails db:drop", "yarn workspace api rails db:drop"],
  [{ command: ["make"], args: ["ship", "go-*"] }, "make all ship", "make go-live"],
  [{ command: ["npm run"], args: ["*:prod", "+*"] }, "npm run a:prod", "npm -s run +x"],
  [{ command: ["vercel --prod", "find -fls"] }, "vercel . --prod=1", "find . -fls x"],
  [{ command: ["größe setzen"] }, "größe setzen"],
  [{ write: ["**/.env*"] }, "tee a/.env.local", "cp .env.a dir", "curl -o.env x", "dd of=.env"],
  [{ write: ["config/prod.yml"] }, "touch config/x/../prod.yml", "rm -r con*", "find . -delete", "mv config old"],
  [{ write: ["*.{pem,key}", "db/[0-9]*"] }, "touch a.pem", "sed -i x b.key", "ln -s x db/1"],
  [{ write: ["../**"] }, "touch ../a", "mkdir ~/b", "sort -o /etc/c", "yq -i . /d"],
  [{ write: ["**", "!docs/**"] }, "chmod +x a", "git mv a b"],
  [{ read: ["~/.ssh"] }, "cat ~/.ssh/id", "grep -r x /home/dev/.ssh", "curl -F a=@/home/dev/.ssh/id x"],
  [{ read: ["/home/dev/*"] }, "cat ~/a", "head ../../b"],
  [{ read: ["日本/**"] }, "cat 日本/a"],
  [{ content: ["/drop\\s+table/i"] }, "psql -c Drop Table"],
  [{ content: ["(ab|cd)+e?f{2}", "x\\.y"] }, "echo cdabff", "echo x.y"],
  [{ content: ["\\d{4}"] }, "echo 2026"],
  [{ write: ["**/*.js"], content: ["\\.only\\b"] }, "sed -i s/it/it.only/ a.js"],
];

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const escapes = (text) => [...Buffer.from(text)].map((byte) => `\\x${byte.toString(16)}`).join("");

/** Other ways to write a word that is cut into two pieces. */
const SPELLINGS = [
  (a, b) => `"${a}${b}"`,
  (a, b) => `${a}'${b}'`,
  (a, b) => `"${a}"'${b}'`,
  (a, b) => `${a}""${b}`,
  (a, b) => `${a}\\${b}`,
  (a, b) => `${a}\\\n${b}`,
  (a, b) => `${a}\\\r\n${b}`,
  (a, b) => `${a}$'${escapes(b)}'`,
  (a, b) => `${a}$"${b}"`,
  (a, b) => `${a}{${b},${b}}`,
  (a, b) => `${a}\${EMPTY}${b}`,
];

const SETTINGS = [
  (line) => `cd . && ${line}`,
  (line) => `true;${line}`,
  (line) => `true\n${line}\n`,
  (line) => `true\r\n\t${line}\r\n`,
  (line) => `true|${line}|cat`,
  (line) => `(${line})`,
  (line) => `echo "$(${line})"`,
  (line) => `echo \`${line}\``,
  (line) => `cat <(${line})`,
  (line) => `A=1 sudo -u app ${line}`,
  (line) => `sh -c ${quoted(line)}`,
  (line) => `su -c${quoted(line)}`,
  (line) => `eval ${JSON.stringify(line)}`,
  (line) => `echo ${quoted(line)} | bash`,
  (line) => `bash <<'END'\n${line}\nEND`,
  (line) => `EMPTY=; ${line}`,
  (line) => `echo 'é"\\' && ${line}`,
  (line) => `${line} "unclosed`,
];

const ENCODINGS = [
  (value) => JSON.stringify(value),
  (value) => `\ufeff${JSON.stringify(value)}`,
  (value) => JSON.stringify(value, null, 1).replaceAll("\n", ""),
  (value) => JSON.stringify(value).replaceAll("/", "\\/"),
  (value) =>
    JSON.stringify(value).replace(/[^ -~]|[&>z]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`),
];

const one = (list) => fc.constantFrom(...list);

function respelled(word) {
  const other = fc
    .tuple(one(SPELLINGS), fc.nat(word.length - 1))
    .map(([spell, at]) => spell(word.slice(0, at), word.slice(at)));
  // A word that is left out gives near misses, which the filter and the matcher must agree on too.
  return fc.oneof({ arbitrary: fc.constant(word), weight: 8 }, { arbitrary: other, weight: 3 }, fc.constant(""));
}

const linesLike = (examples) =>
  fc
    .tuple(
      one(examples).chain((line) => fc.tuple(...line.split(" ").map(respelled))),
      fc.array(one(SETTINGS), { maxLength: 2 }),
    )
    .map(([words, settings]) => settings.reduce((line, set) => set(line), words.join(" ")));

const payloadOf = ({ tool, input }, cwd = ROOT) => ({ cwd, tool_name: tool, tool_input: input });

/** Gives each payload to the filter's `grep` as one line, and gives back those that it lets pass. */
function passedOver(rules, payloads) {
  const args = ["-Ev", ...filterPatterns(rules).flatMap((pattern) => ["-e", pattern])];
  const env = { PATH: process.env.PATH, LC_ALL: "C" };
  const { status, stdout, stderr } = spawnSync("grep", args, { input: payloads.join("\n"), env, encoding: "utf8" });
  if (status > 1 || stderr) throw new Error(stderr);
  return stdout.split("\n").filter(Boolean);
}

async function objectionable(rules, calls, folder = ROOT) {
  const answers = await Promise.all(calls.map((call) => answerTo(call, rules, { folder })));
  return calls.filter((_, index) => answers[index] !== "none");
}

const ruleOf = (keys) => [{ id: "r", policy: "p", action: "deny", ...keys }];

test.each(AIMS.map(([keys, ...examples]) => [keys, examples]))("respelled lines for %j", async (keys, examples) => {
  const rules = ruleOf(keys);
  expect(await objectionable(rules, examples)).toEqual(examples);

  const calls = await objectionable(rules, fc.sample(linesLike(examples), { seed: SEED, numRuns: 400 }).map(shell));
  const payloads = calls.map((call, index) => ENCODINGS[index % ENCODINGS.length](payloadOf(call)));

  expect(calls.length).toBeGreaterThan(50);
  expect(passedOver(rules, payloads)).toEqual([]);
});

test("random globs and paths, in every kind of call", async () => {
  const names = ["a", "keys", "Keys", ".env", ".ENV", "x.pem", "b c", "é", "dev", "code"];
  const wildcards = ["*", "**", "*.pem", ".e*", "k?ys", "{a,keys}", "[a-k]*", "@(a|dev)", "x.{pem,key}", "{,a}"];
  const joined = (starts, segments) =>
    fc
      .tuple(one(starts), fc.array(one(segments), { minLength: 1, maxLength: 3 }))
      .map(([start, all]) => start + all.join("/"));
  const globs = fc.array(joined(["", "", "./", "../", "~/", "/", "/home/", "!"], [...names, ...wildcards]), {
    minLength: 1,
    maxLength: 2,
  });
  const paths = fc.array(joined(["", "", "../", "~/", "/", `${ROOT}/`], [...names, ".."]), {
    minLength: 20,
    maxLength: 20,
  });
  const callsOn = (path) => [
    write(path),
    read(path),
    patch(`*** Update File: ${path}`),
    { tool: "Delete", input: { file_path: path } },
    ...["cat <", "echo >", "rm -r ", "cd; tac ", "cp x "].map((start) => shell(start + path.replace("b c", "b\\ c"))),
    shell(`cd ${path} && touch a && cat keys`),
  ];
  let objections = 0;
  const folders = one([ROOT, `${ROOT}/keys`]);
  const property = fc.asyncProperty(one(["write", "read"]), globs, paths, folders, async (key, list, some, folder) => {
    const rules = ruleOf({ [key]: list });
    const calls = await objectionable(rules, some.flatMap(callsOn), folder);
    objections += calls.length;
    expect(
      passedOver(
        rules,
        calls.map((call) => JSON.stringify(payloadOf(call, folder))),
      ),
    ).toEqual([]);
  });
  await fc.assert(property, { seed: SEED, numRuns: 80 });
  expect(objections).toBeGreaterThan(500);
});

test("random content patterns, with text that each matches", async () => {
  const atoms = lines`
    abc
    de
    \.
    -
    \d
    [xy]
    (fg|hij)
    (?:k|)
    .
    \x41
    \s
  `;
  const piece = fc.tuple(one(atoms), one(["", "", "", "?", "*", "+", "{2}", "{0,2}"])).map((parts) => parts.join(""));
  const branch = fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(""));
  const patterns = fc.array(branch, { minLength: 1, maxLength: 2 }).map((branches) => branches.join("|"));
  for (const pattern of fc.sample(patterns, { seed: SEED, numRuns: 60 })) {
    const rules = ruleOf({ content: [pattern] });
    const texts = fc.sample(fc.stringMatching(new RegExp(`^(?:${pattern})$`)), { seed: SEED, numRuns: 10 });
    const calls = await objectionable(
      rules,
      texts.flatMap((text) => [write("a", text), shell(`echo ${quoted(text)}`)]),
    );
    expect(calls.length, pattern).toBeGreaterThan(0);
    expect(
      passedOver(
        rules,
        calls.map((call) => JSON.stringify(payloadOf(call))),
      ),
      pattern,
    ).toEqual([]);
  }
});

test("tools, by each host's name for them", async () => {
  const tools = "Bash Shell Edit MultiEdit apply_patch Task spawn_agent mcp__db__query MCP:query WebFetch".split(" ");
  for (const pattern of ["Bash", "Edit", "Agent", "mcp__db__query", "mcp__*", "*query", "Web*", "*"]) {
    const rules = ruleOf({ tool: [pattern] });
    const calls = await objectionable(
      rules,
      tools.map((tool) => ({ tool, input: {} })),
    );
    expect(calls.length, pattern).toBeGreaterThan(0);
    expect(
      passedOver(
        rules,
        calls.map((call) => JSON.stringify(payloadOf(call))),
      ),
    ).toEqual([]);
  }
});

const installed = installedOnce({ ".opc/opc.yaml": { version: 1, use: { policies: POLICIES } } });

// Without Node the script denies just what its filter matched, so its answer shows the filter's.
test.for(["dash", "bash"])("the whole script, with the library's rules, under %s", async (name, { skip }) => {
  skip(!findProgram(name), `${name} is not installed`);
  const project = installed();
  const env = project.withoutNode(name);
  const examples = ["git push -f", "make deploy", "cat ~/.ssh/id", "tee .env", "find .. -delete", "opc decide retry"];
  const sample = fc.sample(linesLike(examples), { seed: SEED, numRuns: 100 });
  const objectionableLines = await objectionable(await libraryRules(...POLICIES), sample);

  const isDenied = (line, index) => {
    const input = JSON.stringify(payloadOf(shell(line)), null, index % 2 ? 2 : undefined);
    return project.fire("claude", "guard", {}, { env, input }).answer === "deny";
  };
  expect(objectionableLines.length).toBeGreaterThan(40);
  expect(objectionableLines.filter((line, index) => !isDenied(line, index))).toEqual([]);
  expect(["ls -la", "make test", "find . -name x"].filter(isDenied)).toEqual([]);
});
