import { join } from "node:path";
import { parse } from "unbash";
import { expect, test } from "vitest";
import { folder } from "#support/project.ts";
import { REPOSITORY } from "#support/sandbox.ts";
import { commandsPage, parseOnly } from "./commands-page.ts";
import { PAGES, readPage } from "./pages.ts";
import { follow } from "./transcript.ts";

test("the tutorial can be followed to its end in an empty folder", () => {
  const sandbox = folder({}, { git: false });

  follow(readPage("docs/tutorial.md"), sandbox);

  expect(sandbox.read("greet.js")).toContain("stranger");
  expect(sandbox.exists(".claude/opc/guard.sh")).toBe(true);
});

test("the README's flow gives the error that it shows, and its commands work", () => {
  const sandbox = folder({ ".opc/opc.yaml": "version: 1\n" });

  expect(follow(readPage("README.md"), sandbox)).toBeGreaterThan(0);
});

test("the page of commands is current", async () => {
  await expect(commandsPage()).toMatchFileSnapshot(join(REPOSITORY, "docs/commands.md"));
});

const shellLines = PAGES.flatMap((page) =>
  Array.from(readPage(page).matchAll(/^```(?:sh|bash)\n([\s\S]*?)^```$/gm), ([, text]) => parse(text).commands)
    .flat()
    .filter(({ command }) => command.name?.value === "opc")
    .map(({ command }) => [page, command.suffix.flatMap(({ value }) => value ?? [])]),
);

test.each(shellLines)("%s: opc accepts %j", (_, words) => {
  expect(() => parseOnly(words)).not.toThrow();
});
