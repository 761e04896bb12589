import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { findProgram } from "#support/programs.ts";
import { builtOnce } from "../../runtime/support.ts";
import { GitHub, HOST } from "./mock.ts";

export const GH = findProgram("gh");

/** Builds the flows once, and gives a function that makes a clone of acme/shop, with the mock that stands for its GitHub. */
export function clonesOfShop(flows) {
  const vars = {
    test: 'echo ran >> "$HOME/tests.log"',
    lint: "true",
    typecheck: "true",
    forge_poll: "20ms",
    issue_flow: "build",
  };
  const newClone = builtOnce({
    ".opc/opc.yaml": { version: 1, hosts: ["claude"], use: { flows, gates: ["verify"], policies: ["green"] }, vars },
    ".opc/policies/pushes.yaml": { rules: [{ id: "green-push", command: "git push", require: "verify" }] },
    ".gitignore": ".opc/dist\n",
    "price.txt": "10\n",
  });
  return async () => {
    const project = newClone();
    const bare = join(project.home, "acme/shop.git");
    const github = new GitHub(bare);
    onTestFinished(() => github.close());
    project.git("clone", "--quiet", "--bare", ".", bare);
    // In place of ssh, this runs git's other end here.
    project.addProgram(
      "ssh",
      '[ "$1" = -G ] && exec echo hostname "$2"; for last; do :; done; cd "$HOME" && exec sh -c "$last"',
    );
    symlinkSync(GH, join(project.home, "bin/gh"));
    project.git("remote", "add", "origin", `git@${HOST}:acme/shop.git`);
    project.git("fetch", "--quiet", "origin");
    Object.assign(project.env, await github.listen());

    const start = (args, answers) => project.startOpc([...args, ...project.scenario(answers), "--json"]);
    const run = async (args, answers = {}) => {
      const { stdout, stderr } = await start(args, answers).done;
      if (stdout === "") throw new Error(stderr);
      return JSON.parse(stdout);
    };
    /** Somebody else pushes a commit. */
    const push = (branch, files) => {
      const other = project.path("../other");
      if (!project.exists(other)) project.git("clone", "--quiet", bare, other);
      project.git("-C", other, "fetch", "--quiet");
      project.git("-C", other, "switch", "--quiet", "--detach", `origin/${branch}`);
      for (const [name, content] of Object.entries(files)) project.write(join(other, name), content);
      project.git("-C", other, "add", "--all");
      project.git("-C", other, "commit", "--quiet", "--message", "chore: by somebody else");
      project.git("-C", other, "push", "--quiet", "origin", `HEAD:${branch}`);
    };
    return { project, github, start, run, push };
  };
}

export const DESCRIBED = {
  output: {
    branch: "raise-price",
    message: "feat: raise the price",
    title: "Raise the price",
    description: "It is 12 now.",
  },
};

/** All that a run has to say of what is wrong. */
export const problems = ({ findings, waiting = [] }) =>
  [...findings.map(({ problem }) => problem), ...waiting.map(({ reason }) => reason)].join("\n");
