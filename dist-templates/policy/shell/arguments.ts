/** Tells a command's flags, their values and its operands apart. */
import type { Act } from "../act.ts";
import { wordsOf, wrappersOf } from "./wrapper-table.ts";

interface Flag {
  name: string;
  value?: string;
  /** Its index among the command's words. */
  at: number;
}

interface Operand {
  text: string;
  at: number;
  /** It follows a flag that may or may not take a value. */
  maybeValue: boolean;
}

export interface Invocation {
  program: string;
  words: string[];
  flags: Flag[];
  operands: Operand[];
}

const GREP = "-e -f -m -A -B -C -d --regexp --file --include --exclude --exclude-dir --max-count --context";
const COPY = "-t -S --target-directory --suffix";

/** The flags that take a value, by program, or by program and subcommand. Without them a value would pass for a flag. */
const VALUED = new Map(
  Object.entries({
    git: "-C -c --git-dir --work-tree --namespace --config-env",
    "git commit": "-m -F -C -c -t --message --file --author --date --trailer --fixup --squash --reuse-message",
    "git merge": "-m -F -s -X --message --strategy",
    "git tag": "-m -F -u --message",
    "git stash": "-m --message",
    "git push": "-o --push-option --repo",
    "git clean": "-e --exclude",
    "git checkout": "-b -B -U --orphan --conflict --unified --inter-hunk-context",
    "git switch": "-c -C --create --orphan",
    "git restore": "-s --source",
    "git branch": "-u --set-upstream-to --format --sort",
    "git log": "-n -S -G --grep --author",
    "git grep": "-e -f",
    gh: "-t -b -m -R --title --body --notes --repo",
    npm: "-C --prefix --registry",
    pnpm: "-C -F --dir --filter --package",
    yarn: "--cwd",
    node: "-e -p -r --eval --print --require --import",
    ruby: "-e -r -I",
    python: "-c -m -W -X",
    sh: "-o -O --rcfile",
    cp: COPY,
    mv: COPY,
    ln: COPY,
    install: `${COPY} -m -o -g`,
    rsync: "-e --exclude --include --filter",
    scp: "-i -P -o -F",
    touch: "-d -r -t",
    mkdir: "-m",
    truncate: "-s -r --size",
    head: "-n -c",
    tail: "-n -c",
    sort: "-o -k -t --output",
    cut: "-d -f -c -b",
    sed: "-e -f --expression --file",
    perl: "-e -E -I -M",
    awk: "-f -F -v",
    jq: "-f --from-file",
    grep: GREP,
    rg: `${GREP} -g -t -T -r --glob --type --replace`,
    tar: "-f -C --file --directory --exclude",
    curl: "-o -d -H -X -u -A -F -T -w --output --form --data --data-raw --data-binary --header --request --upload-file",
    wget: "-O -P --output-document",
    opc: "-i --at --base --gate --host --input --inputs --match --note --reason --run --scenario --subject --until --var --waive --after --batch --clientProcessId --delete --do --each --follow --format --given --out --port --read --ref --screenshots --since --slots --tool --widths --without --workers --write",
  }),
);

const valuedSets = new Map<string, Set<string>>();

/** Worked out for each program when it is first met, as the hook's start is most of its time. */
export function valuedFlagsOf(command: string): Set<string> {
  const known = valuedSets.get(command);
  if (known) return known;
  const ofWrappers = wrappersOf(command).flatMap(({ line, folder, values }) => [line, folder, values]);
  const flags = new Set([VALUED.get(command), ...ofWrappers].flatMap(wordsOf));
  valuedSets.set(command, flags);
  return flags;
}

/** Programs that take their arguments as another one does. */
const FAMILIES: [RegExp, string][] = [
  [/^(ba|da|z|k|a)sh$/, "sh"],
  [/^python[\d.]+$/, "python"],
  [/^[ef]grep$/, "grep"],
  [/^[gmn]awk$/, "awk"],
];

/** Flags that take no value in nearly every program. */
const SWITCHES = new Set("-s -q -v -y -g -r --silent --quiet --verbose --yes --global --force --json".split(" "));

/** Programs whose long flags have one dash, so that `-delete` is not `-d`, `-e` and so on. */
const WHOLE_FLAGS = new Set("find go java openssl terraform tofu xcodebuild xcrun".split(" "));

/** On macOS, Homebrew gives GNU's programs a `g` in front. */
const GNU_PREFIX = /^g(?=(sed|rm|mv|cp|ln|dd|tee|cat|find|grep|tar|make|xargs|env|chmod|chown|shred|truncate)$)/;

/** Nearly every name is one, and a hook asks about each program that a rule names. */
const PLAIN_NAME = /^(?!opc)[\w-]*$/;

/** `/usr/bin/git`, `git.exe`, `gsed` and `prisma@5` are `git`, `git`, `sed` and `prisma`. Every form of opc is `opc`. */
export function programName(word: string): string {
  if (PLAIN_NAME.test(word)) return word.replace(GNU_PREFIX, "");
  const name = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1);
  const version = name.indexOf("@", 1);
  return (version === -1 ? name : name.slice(0, version))
    .replace(/\.(exe|cmd)$/i, "")
    .replace(GNU_PREFIX, "")
    .replace(/^opc(\.m?js|-flows)$/, "opc");
}

export function familyOf(program: string): string {
  return FAMILIES.find(([pattern]) => pattern.test(program))?.[1] ?? program;
}

export function readInvocation(words: string[]): Invocation {
  const program = programName(words[0] ?? "");
  const family = familyOf(program);
  const flags: Flag[] = [];
  const operands: Operand[] = [];
  let valued = valuedFlagsOf(family);
  let ended = false;
  let maybeValue = false;
  for (let at = 1; at < words.length; at++) {
    const word = words[at] ?? "";
    if (!ended && word === "--") {
      ended = true;
      maybeValue = false;
    } else if (ended || !/^--?[^\s-]/.test(word)) {
      if (operands.length === 0 && family === "git") valued = valuedFlagsOf(`git ${word}`);
      // `cargo +stable publish` names a toolchain first.
      operands.push({ text: word, at, maybeValue: maybeValue || (family === "cargo" && word.startsWith("+")) });
      maybeValue = false;
    } else {
      const last = readFlags(family === "git" ? inFull(word) : word, at, program, valued, flags);
      if (last && last.value === undefined && valued.has(last.name)) last.value = words[++at] ?? "";
      maybeValue = family !== "git" && last?.value === undefined && !SWITCHES.has(word);
    }
  }
  return { program, words, flags, operands };
}

const invocations = new WeakMap<Act, Invocation>();

export function invocationOf(act: Act): Invocation {
  const invocation = invocations.get(act) ?? readInvocation(act.words);
  invocations.set(act, invocation);
  return invocation;
}

/** Whether a word is one flag, and not a cluster of letters. */
export function isWholeFlag(program: string, word: string): boolean {
  return word.startsWith("--") || WHOLE_FLAGS.has(program);
}

/** git takes the start of a long flag for the whole. These are the ones that rules look for. */
const GIT_FLAGS = "--force --hard --delete --mirror --dry-run --discard-changes --no-verify".split(" ");

function inFull(word: string): string {
  return (word.length > 3 && word !== "--no-" && GIT_FLAGS.find((flag) => flag.startsWith(word))) || word;
}

/** Adds the flags that one word holds, and gives the last of them. */
function readFlags(word: string, at: number, program: string, valued: Set<string>, flags: Flag[]): Flag | undefined {
  const equals = word.indexOf("=");
  const whole: Flag =
    equals === -1 ? { name: word, at } : { name: word.slice(0, equals), value: word.slice(equals + 1), at };
  // A word with one dash may be a long flag too, in a program that is not known for them.
  if (word.length > 2 || isWholeFlag(program, word)) flags.push(whole);
  if (isWholeFlag(program, word)) return whole;
  const letters = /^-([\dA-Za-z]{0,32})/.exec(word)?.[1] ?? "";
  for (const [index, letter] of [...letters].entries()) {
    const name = `-${letter}`;
    const value = valued.has(name) ? word.slice(index + 2) : "";
    flags.push(value === "" ? { name, at } : { name, value, at });
    if (valued.has(name)) return flags.at(-1);
  }
  return equals === -1 ? flags.at(-1) : whole;
}

export function hasFlag({ flags }: Invocation, ...names: string[]): boolean {
  return flags.some(({ name }) => names.includes(name));
}

export function valuesOf({ flags }: Invocation, ...names: string[]): string[] {
  return flags.flatMap(({ name, value }) => (value !== undefined && names.includes(name) ? [value] : []));
}

/** The part of an invocation that stands before the word at `end`. */
export function upTo(invocation: Invocation, end: number): Invocation {
  return { ...invocation, flags: invocation.flags.filter(({ at }) => at < end) };
}
