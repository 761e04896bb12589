import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compile } from "#compiler/compile.ts";
import { folder } from "#support/project.ts";
import { REPOSITORY } from "#support/sandbox.ts";
import { wholeLibrary } from "./library.ts";
import { libraryPage } from "./page.ts";

const PAGE = "docs/library.md";

test("the whole library compiles without a warning, and its page is current", async () => {
  const { project, diagnostics } = await compile(folder({ ".opc/opc.yaml": wholeLibrary() }, { git: false }).root);

  // Where a host cannot enforce a policy as written, the user is meant to be told.
  expect(diagnostics.filter(({ code }) => code !== "host-cannot-enforce")).toEqual([]);
  const formatted = execFileSync(join(REPOSITORY, "node_modules/.bin/biome"), ["format", `--stdin-file-path=${PAGE}`], {
    cwd: REPOSITORY,
    input: libraryPage(project),
    encoding: "utf8",
  });
  await expect(formatted).toMatchFileSnapshot(join(REPOSITORY, PAGE));
});
