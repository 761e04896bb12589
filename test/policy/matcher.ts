/** The matcher in this process, in a made-up project. Commands are only ever text here. */
import { compile } from "#compiler/api.ts";
import { toolCallOf } from "#hosts/dialect.ts";
import { judge } from "#policy/judge.ts";
import { below } from "#policy/paths.ts";
import { HOSTS } from "#protocol/hosts.ts";
import { Sandbox } from "#support/sandbox.ts";

export const HOME = "/home/dev";
export const ROOT = `${HOME}/code/shop`;

const FACTS = {
  program: "opc",
  currentText: () => "",
  during: () => [],
  mayRetry: () => false,
  hasPausedRun: () => false,
  appliedLately: () => false,
  repository: {
    branch: () => "main",
    isRevision: (_, name) => /^(main|HEAD|origin\/|release\/|v\d)/.test(name),
    tracksAny: () => false,
    holdOnlyCopy: () => true,
  },
  foreignClaim: async () => ({ subject: "PAY-1", holder: "ann", certain: true }),
  withoutEvidence: async (_, gates) => gates,
  uncheckedInCommit: async () => [],
};

export const shell = (command) => ({ tool: "Bash", input: { command } });
export const write = (file_path, content = "") => ({ tool: "Write", input: { file_path, content } });
export const read = (file_path) => ({ tool: "Read", input: { file_path } });
export const patch = (...lines) => ({
  tool: "apply_patch",
  input: { command: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") },
});

/** `call` is a tool call or a shell line. No gate has evidence and the work is another's, unless `facts` differ. */
export function rulingsOn(call, rules, { folder = ROOT, ...facts } = {}) {
  const place = {
    root: ROOT,
    folder,
    home: HOME,
    treeOf: (path) => (below(ROOT, path) === undefined ? undefined : ROOT),
  };
  const { tool, input } = typeof call === "string" ? shell(call) : call;
  return judge(toolCallOf(tool, input, HOSTS.claude.inputKeys), rules, place, { ...FACTS, ...facts });
}

export async function answerTo(call, rules, facts?) {
  return (await rulingsOn(call, rules, facts))[0]?.action ?? "none";
}

/** Those of `{ ANSWER: [CALL...] }` that get another answer, so that a failure lists them all. */
export async function misjudged(table, rules, facts?) {
  const wrong = [];
  for (const [expected, calls] of Object.entries(table)) {
    for (const call of calls) {
      const answer = await answerTo(call, rules, facts);
      if (answer !== expected) wrong.push(`${answer}, not ${expected}: ${JSON.stringify(call)}`);
    }
  }
  return wrong;
}

/** What a build of these files gives the hooks, and what it has to say. */
export async function compiled(files) {
  const sandbox = new Sandbox({ ".opc/opc.yaml": "version: 1\n", ...files }, { git: false });
  try {
    const { diagnostics, files: built } = await compile(sandbox.root);
    const installed = built.find(({ path }) => path.endsWith("/rules"));
    return { diagnostics, rules: installed && JSON.parse(installed.content).rules };
  } finally {
    sandbox.remove();
  }
}

export async function libraryRules(...policies) {
  const { rules, diagnostics } = await compiled({ ".opc/opc.yaml": { version: 1, use: { policies } } });
  if (!rules) throw new Error(JSON.stringify(diagnostics));
  return rules;
}

/** The lines of a template literal, taken as typed. `\$` and "\`" stand for those characters. */
export const lines = ({ raw }) =>
  raw[0]
    .replace(/\\([$`])/g, "$1")
    .trim()
    .split(/\n\s*/);
