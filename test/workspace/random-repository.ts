/** Real repositories as people leave them: on some branch, with filters, line-ending rules, odd modes and stray files. */
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";

/** Each kind of edit that leaves a file, with its content. git strips the notebook's second line. */
const CONTENTS = {
  text: (n) => `line\n${n}\n`,
  crlf: (n) => `line\r\n${n}\r\n`,
  mixed: (n) => `line\r\n${n}\n`,
  notebook: (n) => `line\nOUTPUT ${n}\n`,
  binary: (n) => `\0${n}`,
  empty: () => "",
  broken: (n) => `BROKEN ${n}\n`,
};

const SETTINGS = {
  autocrlf: "git config core.autocrlf true",
  input: "git config core.autocrlf input",
  textAuto: "echo '* text=auto' >> .gitattributes",
  eol: "echo 'b* text eol=crlf' >> .gitattributes",
  strip: `git config filter.strip.clean "sed '/^OUTPUT/d'"; echo 'a filter=strip' >> .gitattributes`,
  cipher:
    "for way in clean smudge; do git config filter.turn.$way 'tr a-z n-za-m'; done; echo 'é filter=turn' >> .gitattributes",
  noFileMode: "git config core.fileMode false",
};

const STRAYS = {
  finder: "echo x > .DS_Store",
  placeholder: ": > .bashrc; chmod 444 .bashrc",
  ignored: "echo KEY=1 > .env",
  emptyFolder: "mkdir -m 700 uploads",
};

const name = fc
  .array(fc.constantFrom("a", "b c", "é"), { minLength: 1, maxLength: 2 })
  .map((parts) => `src/${parts.join("/")}`);
const edit = fc.record({
  name,
  kind: fc.constantFrom(...Object.keys(CONTENTS), "link", "remove", "chmod"),
  content: fc.nat(9),
  mode: fc.constantFrom(0o644, 0o644, 0o600, 0o664, 0o755, 0o700),
});
export const edits = fc.array(edit, { maxLength: 6 });

export const repositories = fc.record({
  settings: fc.subarray(Object.keys(SETTINGS)),
  trunk: fc.constantFrom("main", "master"),
  onTrunk: edits.map((list) => list.filter(({ kind }) => kind !== "broken")),
  /** Each is a commit, on a branch of its own or on the one before. */
  commits: fc.array(fc.record({ edits, branches: fc.boolean() }), { maxLength: 3 }),
  staged: edits,
  unstaged: edits,
  strays: fc.subarray(Object.keys(STRAYS)),
});

export function makeRepository(box, { settings, trunk, onTrunk, commits, staged, unstaged, strays }) {
  const shell = (lines) => box.exec("sh", ["-c", lines.join("\n")]);
  shell(["echo .env > .gitignore", `git branch -M ${trunk}`, ...settings.map((key) => SETTINGS[key])]);
  applyEdits(box.root, onTrunk);
  box.commit();
  for (const [index, commit] of commits.entries()) {
    if (index === 0 || commit.branches) box.git("switch", "--quiet", "--create", `work-${index}`);
    applyEdits(box.root, commit.edits);
    box.commit();
  }
  applyEdits(box.root, staged);
  box.git("add", "--all");
  applyEdits(box.root, unstaged);
  shell(strays.map((key) => STRAYS[key]));
}

export function applyEdits(root, list) {
  for (const { name, kind, content, mode } of list) {
    for (let parent = root, parts = name.split("/"); parts.length > 1; ) {
      parent = join(parent, parts.shift());
      if (lstatSync(parent, { throwIfNoEntry: false })?.isDirectory() === false) rmSync(parent);
    }
    const file = join(root, name);
    if (kind === "chmod") {
      if (lstatSync(file, { throwIfNoEntry: false })?.isFile()) chmodSync(file, mode);
      continue;
    }
    rmSync(file, { recursive: true, force: true });
    if (kind === "remove") continue;
    mkdirSync(dirname(file), { recursive: true });
    if (kind === "link") symlinkSync(content % 2 ? "." : "nowhere", file);
    else {
      writeFileSync(file, CONTENTS[kind](content));
      chmodSync(file, mode);
    }
  }
}

/** What the disk holds, read without git. */
export function entriesAt(folder, { folders = true } = {}) {
  return readdirSync(folder)
    .filter((name) => name !== ".git" && name !== ".opc")
    .flatMap((name) => {
      const file = join(folder, name);
      const found = lstatSync(file);
      const title = `${name} ${found.mode.toString(8)}`;
      if (found.isSymbolicLink()) return `${name} -> ${readlinkSync(file)}`;
      if (found.isFile()) return `${title} ${JSON.stringify(readFileSync(file, "latin1"))}`;
      return [...(folders ? [title] : []), ...entriesAt(file, { folders }).map((inner) => `${name}/${inner}`)];
    });
}
