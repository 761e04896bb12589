import { join } from "node:path";
import { expect, test } from "vitest";
import { compile } from "../../compiler/compile.ts";
import { folder } from "../support/project.ts";
import { REPOSITORY } from "../support/sandbox.ts";
import { wholeLibrary } from "./library.ts";
import { libraryPage } from "./page.ts";

test("the whole library compiles without a warning, and its page is current", async () => {
  const { project, diagnostics } = await compile(folder({ ".opc/opc.yaml": wholeLibrary() }, { git: false }).root);

  // Where a host cannot enforce a policy as written, the user is meant to be told.
  expect(diagnostics.filter(({ code }) => code !== "host-cannot-enforce")).toEqual([]);
  await expect(libraryPage(project)).toMatchFileSnapshot(join(REPOSITORY, "docs/library.md"));
});
