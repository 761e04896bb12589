/** The diff that reviewers read. An agent reads only so much of a file, so what people wrote must come first. */
import { findCredentials } from "#protocol/credentials.ts";
import { REDACTED, redact, withoutSecrets } from "#protocol/redact.ts";
import { writeWhole } from "#system/files.ts";
import { compare, type Difference, patchOf, unstored } from "../git/diff.ts";
import { type Bytes, git, records, terminated } from "../git/run.ts";
import { type Workspace, writing } from "../git/store.ts";

const LOCK_FILE =
  /(^|\/)([^/]*[.-]lock(\.(json|ya?ml|hcl))?|[^/]+\.lockfile|bun\.lockb|npm-shrinkwrap\.json|go\.(work\.)?sum|Package\.resolved)$/;
const BUILT_FILE =
  /\.(min\.(js|css)|(js|css|mjs|cjs)\.map|snap|pb\.(go|cc|h)|(g|freezed)\.dart|designer\.cs)$|_pb2(_grpc)?\.pyi?$|[._]generated\.\w+$|(^|\/)(dist|node_modules|__generated__|generated)\//i;
const GENERATED_HEADER = /@generated|auto-?generated|generated .*do not edit/i;
const HEADER_LINES = 12;
/** Up to this size, generated files stay at the end of the one diff. */
const INLINE_GENERATED_BYTES = 16 * 1024;
/** Files with a longer diff than this go after the others. */
const LONG_DIFF_BYTES = 32 * 1024;
const LISTED_NAMES = 20;
const REDACTION_NOTE = `Where this diff says ${REDACTED}, the file holds what looks like a credential.`;

/** The lock files and generated files among `differences`, by their names and by `linguist-generated`. */
export async function generatedAmong(workspace: Workspace, differences: Difference[]): Promise<Set<Bytes>> {
  const names = differences.map(({ name }) => name);
  if (names.length === 0) return new Set();
  const options = writing(workspace, workspace.repository.index);
  const fields = records(await git(options, ["check-attr", "-z", "--stdin", "linguist-generated"], terminated(names)));
  return new Set(
    names.filter((name, index) => {
      const marked = fields[index * 3 + 2] ?? "";
      if (marked !== "unspecified") return marked === "set" || marked === "true";
      return LOCK_FILE.test(name) || BUILT_FILE.test(name);
    }),
  );
}

interface DiffRequest {
  from: string;
  to: string;
  /** The path to write, without an extension. */
  stem: string;
  /** Lines to start with. */
  notes: string[];
}

/** Writes the diff and gives its path. Nothing is dropped: long diffs of generated files go to a file beside it. */
export async function writeReviewDiff(workspace: Workspace, { from, to, stem, notes }: DiffRequest): Promise<string> {
  const differences = await compare(workspace, from, to);
  const [without, generated] = await Promise.all([
    unstored(workspace, differences),
    generatedAmong(workspace, differences),
  ]);
  const patch = await patchOf(workspace, { from, to, without, options: ["--find-renames"] });
  const short: Bytes[] = [];
  const long: Bytes[] = [];
  const machineMade: Bytes[] = [];
  const sections = patch.toString("latin1").split(/(?<=\n)(?=diff --git )/);
  const shown = sections.map(withoutCredentials);
  for (const section of shown) {
    const isLong = section.length > LONG_DIFF_BYTES;
    const header = section.split("\n", HEADER_LINES).join("\n");
    if (generated.has(nameOf(section)) || (isLong && GENERATED_HEADER.test(header))) machineMade.push(section);
    else (isLong ? long : short).push(section);
  }
  long.sort((a, b) => a.length - b.length);

  const lines = [
    ...notes,
    ...(shown.some((section, index) => section !== sections[index]) ? [REDACTION_NOTE] : []),
    ...without.map(({ path, status }) => `Not shown, as opc holds no copy: ${JSON.stringify(path)} (${status})`),
  ];
  let ending = machineMade.join("");
  if (ending.length > INLINE_GENERATED_BYTES) {
    const file = `${stem}.generated.diff`;
    writeWhole(file, Buffer.from(ending, "latin1"));
    const names = machineMade.slice(0, LISTED_NAMES).map((section) => Buffer.from(nameOf(section), "latin1"));
    const more = machineMade.length > LISTED_NAMES ? ` and ${machineMade.length - LISTED_NAMES} more` : "";
    lines.push(`Lock files and generated files (${names.join(", ")}${more}) have their own diff: ${file}`);
    ending = "";
  }
  const heading = Buffer.from(lines.map((line) => `${line}\n`).join(""));
  const body = Buffer.from([...short, ...long, ending].join(""), "latin1");
  writeWhole(`${stem}.diff`, Buffer.concat([heading, body]));
  return `${stem}.diff`;
}

/** In code only sure shapes go, and of a private key only its base64, so that nothing can hide from review in one. */
function withoutCredentials(section: Bytes): Bytes {
  if (/(^|\/)\.env[^/]*$/i.test(nameOf(section))) return redact(section);
  const found = findCredentials(section).flatMap((credential) => {
    const secret = section.slice(credential.start, credential.end);
    if (!/\s/.test(secret)) return credential;
    return [...secret.matchAll(/[A-Za-z0-9+/=]{40,}/g)].map(({ 0: line, index }) => {
      const start = credential.start + index;
      return { ...credential, start, end: start + line.length };
    });
  });
  return withoutSecrets(section, found);
}

function nameOf(section: Bytes): Bytes {
  return /^diff --git [^\n]*? "?b\/([^\n]*?)"?\n/.exec(section)?.[1] ?? "";
}
