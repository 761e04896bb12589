/** Writes the tables of docs/hosts.md from the host records. `--update` rewrites them. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ALL_HOSTS } from "#protocol/hosts.ts";
import { REPOSITORY } from "#support/sandbox.ts";
import { RIGS } from "./rigs.ts";

const PAGE = "docs/hosts.md";
const read = (path) => readFileSync(join(REPOSITORY, path), "utf8");
const PINNED = JSON.parse(read("test/hosts/programs/package.json")).dependencies;

const code = (text) => `\`${text}\``;
const row = (cells) => `| ${cells.join(" | ")} |`;
const table = (head, rows) => [head, head.map(() => "---"), ...rows].map(row).join("\n");

/** A claim counts as run where every-host.test.ts starts the real program, unless it takes a person to see it. */
const ran = (host, text) => `${text} (${RIGS[host.id].package ? "run" : "read"})`;
const onlyRead = (text) => `${text} (read)`;

const CLAIMS = {
  "Finishes a flow, headless": (host) => ran(host, "Yes"),
  "Sleeps at a usage limit": (host) => ran(host, "Yes"),
  "A headless reviewer's edit": (host) => ran(host, host.hasSandbox ? "Refused" : "Refused, or halts the run"),
  "Offers the skill and roles": (host) => ran(host, "Yes"),
  "A hook denies a call": (host) => ran(host, host.hooksArePlugin ? "Through a plugin" : "Yes"),
  "A hook asks a person": (host) => (host.canAsk ? onlyRead("Yes") : ran(host, "No; denied")),
  "The agent hears a warning": (host) => ran(host, host.passesWarnings ? "Yes" : "No"),
  "A hook sees a tool's result": (host) => ran(host, "Yes"),
  "A hook holds a stop": (host) => ran(host, host.holdsStops ? "Yes" : "No"),
  "A new chat hears of a run": (host) => ran(host, "Yes"),
  "A command knows its chat": (host) => ran(host, host.chatVariable ? "Yes" : "No"),
  "Hooks see every tool": (host) => onlyRead(host.showsEveryTool ? "Yes" : "No"),
};

const TABLES = {
  claims: () =>
    table(
      ["", ...ALL_HOSTS.map(({ title }) => title)],
      [
        ["Version that is run", ...ALL_HOSTS.map(({ id }) => PINNED[RIGS[id].package] ?? "None")],
        ...Object.entries(CLAIMS).map(([claim, cell]) => [claim, ...ALL_HOSTS.map(cell)]),
      ],
    ),
  "set-up": () =>
    table(
      ["Host", "Get it with", "Sign in", "For the hooks to run"],
      ALL_HOSTS.map(({ id, title, install, signIn, afterInstall }) => [
        `${title} (${code(id)})`,
        install.startsWith("npm ") ? code(install) : install,
        signIn,
        afterInstall,
      ]),
    ),
};

test("the tables of hosts are current", async () => {
  const page = read(PAGE).replace(
    /(?<=<!-- generated: ([\w-]+) -->\n)[\s\S]*?(?=<!-- end -->)/g,
    (_, name) => `\n${TABLES[name]()}\n\n`,
  );
  const biome = join(REPOSITORY, "node_modules/@biomejs/biome/bin/biome");
  const options = { cwd: REPOSITORY, input: page, encoding: "utf8" } as const;
  const formatted = execFileSync(process.execPath, [biome, "format", `--stdin-file-path=${PAGE}`], options);

  for (const { title } of ALL_HOSTS) expect(formatted).toContain(`| ${title} (`);
  await expect(formatted).toMatchFileSnapshot(join(REPOSITORY, PAGE));
});
