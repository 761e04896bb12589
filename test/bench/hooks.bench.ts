import { rmSync } from "node:fs";
import { HOOK_CACHE } from "#hooks/installed.ts";
import { ALL_HOSTS, HOST_IDS } from "#protocol/hosts.ts";
import { Hooked, payloadOf, shellFields, writeFields } from "../hooks/hooked.ts";
import { ORDINARY_COMMANDS } from "../policy/ordinary-commands.ts";
import { type Figure, ratio } from "./measure.ts";

/** With the library's policies, these make more than 25 rules. */
const TEAM_RULES = [
  { id: "migrations", write: "db/migrations/**", action: "deny" },
  { id: "lockfiles", write: ["**/package-lock.json", "**/Cargo.lock"], action: "deny" },
  { id: "global-installs", command: "npm install", flags: ["-g", "--global"], action: "deny" },
];
const FILES = {
  ".opc/opc.yaml": {
    version: 1,
    hosts: HOST_IDS,
    vendor: false,
    use: { policies: ["safety", "green", "honest-tests", "web"] },
  },
  ".opc/policies/team.yaml": { rules: TEAM_RULES },
};
const MEGABYTE = 1_000_000;
const CODE = 'const total = items.reduce((sum, item) => sum + item.price, 0); // "cents"\n';

export default async function measure(): Promise<Figure[]> {
  // A fresh clone has only what is committed: no build, and no code cache.
  const origin = Hooked.installed(FILES);
  const project = new Hooked({}, { git: false });
  project.git("clone", "--quiet", origin.root, ".");
  origin.remove();
  let payloads = 0;
  /** A job that runs a program several times from one shell, so that this large process's own forks do not count. */
  const repeated = (times, command, { input = "", env = {}, denies = false } = {}) => {
    const file = project.path(`../payload-${++payloads}`);
    project.write(file, input);
    const loop = `file=$1; shift; ${'"$@" <"$file"; '.repeat(times)}`;
    return () => {
      const { stdout } = project.exec("sh", ["-c", loop, "sh", file, ...command], { env });
      if (stdout.split('"deny"').length - 1 !== (denies ? times : 0)) throw new Error(`The guard answered: ${stdout}`);
    };
  };
  const guard = (times, host, fields, expected) => {
    const [program, args, { env }] = project.launch(host, "guard");
    const input = payloadOf(host, "guard", fields, { cwd: project.root });
    return repeated(times, [program, ...args], { input, env, denies: expected === "deny" });
  };
  const bareNode = repeated(5, ["node", "-e", "0"]);
  try {
    const { rules } = JSON.parse(project.read(".claude/opc/rules"));
    const figures: Figure[] = [];
    const firstCall = guard(1, "claude", shellFields("claude", "git push --force"), "deny");
    const withoutCache = () => {
      rmSync(project.path(`.claude/opc/${HOOK_CACHE}`), { force: true });
      firstCall();
    };
    const cold = await ratio(withoutCache, repeated(1, ["node", "-e", "0"]));
    figures.push({
      name: "the one call that makes the code cache, against node -e 0",
      value: cold,
      unit: "x",
      atMost: 3.5,
    });

    const calls = [
      ["no rule concerns", "npm test 2>&1 | tail -30", "none", 0.3],
      ["needs the matcher", "cd src && git push --force origin main", "deny", 1.8],
    ];
    for (const [what, command, expected, atMost] of calls) {
      for (const { id: host } of ALL_HOSTS.filter(({ hooksArePlugin }) => !hooksArePlugin)) {
        const value = await ratio(guard(5, host, shellFields(host, command), expected), bareNode);
        figures.push({ name: `a call that ${what}, on ${host}, against node -e 0`, value, unit: "x", atMost });
      }
    }

    // Without Node, the guard lets through just what its filter rules out.
    const env = project.withoutNode();
    const quick = ORDINARY_COMMANDS.filter((command) => project.tryShell("claude", command, { env }).answer === "none");
    figures.push({
      name: `ordinary commands that start no Node, of ${ORDINARY_COMMANDS.length} under ${rules.length} rules`,
      value: (100 * quick.length) / ORDINARY_COMMANDS.length,
      unit: "%",
      atLeast: 80,
    });

    const large = {
      "write that no rule concerns": [(text) => writeFields("claude", project.path("src/cart.ts"), text), "none"],
      "write that the matcher reads": [
        (text) => writeFields("claude", project.path("a.js"), `${text}it.only(\n`),
        "deny",
      ],
      "here-document": [(text) => shellFields("claude", `cat > a.txt <<'END'\n${text}END\ngit push -f`), "deny"],
    };
    for (const [what, [fieldsWith, expected]] of Object.entries(large)) {
      const [ten, one] = [10, 1].map((size) =>
        guard(1, "claude", fieldsWith(CODE.repeat((size * MEGABYTE) / CODE.length)), expected),
      );
      figures.push({ name: `a 10 MB ${what}, against 1 MB`, value: await ratio(ten, one, 5), unit: "x", atMost: 12 });
    }
    return figures;
  } finally {
    project.remove();
  }
}
