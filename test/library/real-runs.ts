/** Runs in which only the agents are scripted. */
import { folder } from "#support/project.ts";

export function projectWith(flow, vars, files = {}) {
  return folder({
    ".opc/opc.yaml": { version: 1, use: { flows: [flow] }, vars },
    ".gitignore": ".opc/dist\n",
    ...files,
  });
}

export function run(project, scenario) {
  project.write("../scenario.yaml", scenario);
  return project.json(["run", scenario.flow, "--scenario", project.path("../scenario.yaml")]);
}

export const problems = ({ findings }) => findings.map(({ problem }) => problem).join("\n");
