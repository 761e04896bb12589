import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { folder } from "#support/project.ts";
import { EVIDENCE_FOLDER } from "#workspace/git/own-files.ts";

const FILES = {
  ".opc/opc.yaml": "version: 1\n",
  ".opc/gates/ready.yaml": "checks:\n  - run: test -s notes.txt\n",
  ".opc/policies/team.yaml": "rules:\n  - { id: green-push, command: git push, require: ready }\n",
  "notes.txt": "alpha\n",
};

// The stored files stand for what users have on disk. They must never be written anew.
test("evidence stored in format 1 still holds for the same gate and files", () => {
  const sandbox = folder(FILES);
  expect(sandbox.opc(["guard", "git push"]).exit).toBe(1);

  cpSync(new URL("stored/format-1", import.meta.url), sandbox.path(EVIDENCE_FOLDER), { recursive: true });

  expect(sandbox.opc(["guard", "git push"]).exit).toBe(0);
});
