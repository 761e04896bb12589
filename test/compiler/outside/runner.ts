/** Does for a workflow what GitHub does for a pull request. It knows only the actions and the expression that opc uses. */
import { join } from "node:path";
import { parse } from "yaml";

const BASE = "${{ github.event.merge_group.base_sha || 'HEAD^1' }}";

/** Merges `branch` into main in a clone, and runs the steps there until one fails. Gives that one, or the last. */
export function runWorkflow(box, branch, file = "opc.yml") {
  const workspace = box.path(`../runner-${branch}`);
  box.git("clone", "--quiet", "--branch", "main", ".", workspace);
  box.git("-C", workspace, "merge", "--no-ff", "--no-edit", `origin/${branch}`);
  const [job] = Object.values(parse(box.read(join(workspace, ".github/workflows", file))).jobs);
  const cwd = join(workspace, job.defaults?.run["working-directory"] ?? "");
  const pathFile = `${workspace}.path`;
  box.write(pathFile, "");

  let last: object;
  for (const { name, run, env = {} } of job.steps.filter((step) => step.run)) {
    const PATH = box.read(pathFile).replaceAll("\n", ":") + box.env.PATH;
    const own = Object.entries(env).map(([key, value]) => [key, value === BASE ? "HEAD^1" : value]);
    const given = { GITHUB_ACTIONS: "true", GITHUB_WORKSPACE: workspace, GITHUB_PATH: pathFile, PATH };
    last = {
      step: name,
      ...box.exec("bash", ["-e", "-c", run], { cwd, env: { ...given, ...Object.fromEntries(own) } }),
    };
    if (last.exit !== 0) break;
  }
  return last;
}
