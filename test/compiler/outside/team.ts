import { STARTER } from "#support/sandbox.ts";

/** A project whose `verify` gate passes while `status.txt` says so. */
export const TEAM = {
  ".opc/opc.yaml": `
    version: 1
    hosts: [claude]
    use: { policies: [green, hold] }
    vars: { test: grep -x good status.txt }
  `,
  ".opc/policies/team.yaml": `
    rules:
      - { id: green-push, command: git push, args: [main], require: verify }
      - { id: agents-only, command: git commit, action: deny, reason: Agents do not commit. }
  `,
  ".opc/flows/look.yaml": "steps:\n  - agent: reader\n    prompt: Look.\n",
  "status.txt": "good\n",
};

/** A whole project, in a folder of the repository. */
export const within = (folder, files) =>
  Object.fromEntries(Object.entries({ ...STARTER, ...files }).map(([path, content]) => [`${folder}/${path}`, content]));
