/** The hook's code is committed to users' projects, and starts before many tool calls. */
import { expect, test } from "vitest";
import { HOOK_CODE, HOOK_PROGRAM, LOADER } from "#hooks/installed.ts";
import { payloadOf, shellFields } from "./hooked.ts";
import { installedOnce } from "./installed-once.ts";

const installed = installedOnce({ ".opc/opc.yaml": { version: 1, use: { policies: ["safety", "green", "web"] } } });

test("it stays small, and denies a call without loading Node's slow modules", () => {
  const project = installed();
  const listModules = 'process.on("exit", () => console.error(process.moduleLoadList.join()));';
  const input = payloadOf("claude", "guard", shellFields("claude", "git push -f"), { cwd: project.root });
  const args = ["-e", listModules + LOADER, project.path(`.claude/opc/${HOOK_PROGRAM}`), "guard", "claude"];
  // The first call also writes the code cache.
  project.exec("node", args, { input });
  const { stdout, stderr } = project.exec("node", args, { input });

  expect(stdout).toContain("no-force-push");
  expect(stderr).toContain("NativeModule fs,");
  expect(stderr).not.toMatch(/NativeModule (crypto|child_process|http)\b/);
  expect(project.read(`.claude/opc/${HOOK_CODE}`).length).toBeLessThan(245_000);
});
