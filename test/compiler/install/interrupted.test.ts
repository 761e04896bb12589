import { expect, test } from "vitest";
import { compile } from "#compiler/compile.ts";
import { applyPlan } from "#compiler/install/apply.ts";
import { planInstall, planUninstall } from "#compiler/install/plan.ts";
import { TARGETS } from "#compiler/install/targets.ts";
import { filesOf, project } from "#support/project.ts";

const [claude] = TARGETS;

async function prepared(vendor) {
  const settings = { version: 1, hosts: ["claude"], vendor };
  const box = project({ ".opc/opc.yaml": settings, ".opc/flows/a.yaml": "steps:\n  - run: echo a\n" }, { git: false });
  const { files } = await compile(box.root);
  const install = (build = files) => {
    const plan = planInstall(box.root, claude, build);
    applyPlan(box.root, plan);
    return plan.problems;
  };
  const uninstall = () => applyPlan(box.root, planUninstall(box.root, claude, TARGETS));
  /** Leaves what a kill leaves while the change after the first `done` is being written. */
  const killAfter = (done, build = files) => {
    const { pending, changes } = planInstall(box.root, claude, build);
    const writes = [{ ...pending, action: "add" }, ...changes];
    applyPlan(box.root, { changes: writes.slice(0, done), folders: [] });
    if (writes[done]) box.write(`${writes[done].path}.k2x9.tmp`, "half");
    return done < writes.length;
  };
  return { box, files, install, uninstall, killAfter };
}

test.each([true, false])("an install that is killed at any write leaves no litter (vendor: %s)", async (vendor) => {
  const { box, install, uninstall, killAfter } = await prepared(vendor);
  const before = filesOf(box);

  let done = 0;
  for (; killAfter(done); done++) {
    if (done % 2 === 0) expect(install()).toEqual([]);
    uninstall();
    expect(filesOf(box), `killed after ${done} writes`).toEqual(before);
  }
  expect(done).toBeGreaterThan(15);
});

test("the files of a refresh that was killed are still opc's for another build", async () => {
  const { files, install, killAfter } = await prepared(false);
  const changed = (mark) =>
    files.map((file) => (file.path.includes("/agents/") ? { ...file, content: file.content + mark } : file));
  install();
  killAfter(3, changed("one\n"));

  expect(install(changed("two\n"))).toEqual([]);
});
