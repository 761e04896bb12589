/** npm, pnpm, Yarn and Bun. */
import { ciLeavesOut, leftOutNote, workflowFiles } from "../ci.ts";
import type { CheckName, Commands, Ecosystem } from "../ecosystem.ts";
import { type Folder, recordAt, valueAt } from "../folder.ts";
import { chooseTasks, faultOf, notesOf, scriptedOf } from "../tasks.ts";
import { Scripts } from "./package-scripts.ts";
import { checksNoFile, typeCheckOf } from "./typescript.ts";

const MANAGERS = {
  pnpm: { locks: ["pnpm-lock.yaml"], exec: "pnpm", install: "pnpm install --frozen-lockfile" },
  bun: { locks: ["bun.lock", "bun.lockb"], exec: "bun run", install: "bun install --frozen-lockfile" },
  yarn: { locks: ["yarn.lock"], exec: "yarn", install: "yarn install --frozen-lockfile" },
  npm: { locks: ["package-lock.json", "npm-shrinkwrap.json"], exec: "npx", install: "npm ci" },
};
type Manager = keyof typeof MANAGERS;

function managerOf(folder: Folder): Manager | undefined {
  const manifest = folder.json("package.json");
  const declared = String(manifest.packageManager ?? valueAt(manifest, "devEngines", "packageManager", "name"));
  const names = Object.keys(MANAGERS) as Manager[];
  const manager =
    names.find((name) => name === declared.split("@")[0]) ?? names.find((name) => folder.has(...MANAGERS[name].locks));
  if (manager) return manager;
  if (folder.has("pnpm-workspace.yaml")) return "pnpm";
  if (folder.has("bunfig.toml")) return "bun";
  return folder.path === "" ? undefined : managerOf(folder.top);
}

function setupOf(folder: Folder, manager: Manager, hasDependencies: boolean): string | undefined {
  if (folder.has(...MANAGERS[manager].locks)) {
    const isModernYarn = manager === "yarn" && /^__metadata:/m.test(folder.read("yarn.lock"));
    return isModernYarn ? "yarn install --immutable" : MANAGERS[manager].install;
  }
  // A member of a workspace is installed from the root.
  if (!hasDependencies || folder.top.has(...MANAGERS[manager].locks)) return undefined;
  // A lock file that appeared in a copy would be merged back as part of the change.
  return manager === "npm" ? "npm install --no-package-lock" : `${manager} install`;
}

/** Runs a script in each member of a workspace that has it. */
function inEveryMember(folder: Folder, manager: Manager, script: string): string {
  if (manager === "pnpm") return `pnpm --recursive run ${script}`;
  if (manager === "bun") return `bun run --filter '*' ${script}`;
  if (manager === "npm") return `npm run ${script} --workspaces --if-present`;
  return folder.has(".yarnrc.yml") ? `yarn workspaces foreach --all run ${script}` : `yarn workspaces run ${script}`;
}

/** A script of one command that rewrites files, turned into the command that only reports. */
function checkingForm(check: CheckName, script: string): string | undefined {
  const command = /[;&|\n]/.test(script) ? undefined : withoutWriting(script);
  return command && !faultOf(check, [command]) ? command : undefined;
}

function withoutWriting(script: string): string | undefined {
  if (/^prettier\b/.test(script))
    return script.replace(/ (--check|-c|-l|--list-different)\b/g, "").replace(/ (--write|-w)\b/, " --check");
  if (/^oxfmt\b/.test(script)) return script.replace(/ --write\b/, "").replace("oxfmt", "oxfmt --check");
  if (/^dprint fmt\b/.test(script)) return script.replace("fmt", "check");
  const isLinter = /^(eslint|oxlint|stylelint|standard|xo|biome)\b/.test(script);
  return isLinter ? script.replace(/ --(fix|write|apply|apply-unsafe|unsafe)(?![\w-])/g, "") : undefined;
}

/** Whether a line of another check already does what a format check would. */
function runsFormatter(line: string, formatCheck: string): boolean {
  return formatCheck.startsWith("biome")
    ? /\bbiome (check|ci)\b/.test(line)
    : line.includes(`${formatCheck.split(" ")[0]} `);
}

/** For a tool that the project installs and configures, but has no script for. */
function commandsByConfig(folder: Folder, installs: (name: string) => boolean): Commands {
  const configured = (pattern: RegExp): boolean => folder.names().some((name) => pattern.test(name));
  const biome = installs("@biomejs/biome") && configured(/^biome\.jsonc?$/);
  const eslint = installs("eslint") && configured(/^(eslint\.config\.|\.eslintrc)/);
  const hasPrettierConfig = configured(/^(\.prettierrc|prettier\.config\.)/) || folder.json("package.json").prettier;
  return {
    ...(biome && { lint: "biome lint .", format_check: "biome format ." }),
    ...(eslint && { lint: "eslint ." }),
    ...(installs("prettier") && Boolean(hasPrettierConfig) && { format_check: "prettier --check ." }),
  };
}

/** Tests that load the build would otherwise pass on the code as it was before the change. */
function ciBuildsBeforeTests(folder: Folder, testScript: string): boolean {
  const calls = (script: string): RegExp => new RegExp(`\\b(npm|pnpm|yarn|bun) (run )?${script}(?![\\w:-])`);
  return workflowFiles(folder).some((file) => {
    return Object.values(recordAt(folder.top.yaml(file), "jobs")).some((job) => {
      const steps = valueAt(job, "steps");
      const lines = Array.isArray(steps) ? steps.map((step) => valueAt(step, "run")).join("\n") : "";
      const build = lines.search(calls("build"));
      return build >= 0 && build < lines.search(calls(testScript));
    });
  });
}

export const javascript: Ecosystem = {
  programs: /\b(npm|npx|pnpm|yarn|bunx?|node|node_modules|jest|vitest|mocha|eslint|tsc|prettier)\b/,

  recognise(folder) {
    if (!folder.has("package.json")) return undefined;
    const manifest = folder.json("package.json");
    const dependencies = { ...recordAt(manifest, "dependencies"), ...recordAt(manifest, "devDependencies") };
    const installs = (name: string): boolean => name in dependencies;
    const manager = managerOf(folder) ?? "npm";
    const exec = (command: string): string => `${MANAGERS[manager].exec} ${command}`;
    const scripts = new Scripts(folder);

    const run = (name: string): string => {
      if (!scripts.own.has(name)) return inEveryMember(folder, manager, name);
      // `bun test` starts Bun's own runner, whatever the script says.
      return name === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${name}`;
    };
    const chosen = chooseTasks({
      // Yarn 1 fails on a member that lacks the script.
      names: scripts.names(manager === "yarn" && !folder.has(".yarnrc.yml")),
      linesOf: (name) => scripts.linesOf(name),
      commandFor: run,
      faultOf: (check, name) =>
        check === "typecheck" && checksNoFile(folder, scripts.own.get(name) ?? "") ? "reads no file" : undefined,
    });
    const commands = { ...chosen.commands };
    const notes = notesOf(chosen);

    const checked = Object.values(chosen.names).flatMap((name) => scripts.linesOf(name));
    const byConfig = commandsByConfig(folder, installs);
    for (const check of ["lint", "format_check"] as const) {
      const refused = chosen.refused[check];
      const derived = refused && checkingForm(check, scripts.own.get(refused.name) ?? "");
      const command = derived ?? byConfig[check];
      if (commands[check] || !command) continue;
      if (check === "format_check" && checked.some((line) => runsFormatter(line, command))) continue;
      const [tool = ""] = command.split(" ");
      const isUsed = refused || !ciLeavesOut(folder, tool) || JSON.stringify(manifest["lint-staged"])?.includes(tool);
      if (isUsed) commands[check] = exec(command);
      else notes.push(leftOutNote(command));
    }
    if (/\b(svelte-check|astro check)\b/.test(scripts.own.get("check") ?? "")) commands.typecheck ??= run("check");
    if (installs("typescript")) {
      const compiler = exec(installs("vue-tsc") ? "vue-tsc" : "tsc");
      commands.typecheck ??= typeCheckOf(folder, compiler, [...scripts.own.values()]);
    }

    const { test } = chosen.names;
    if (test) {
      const lines = scripts.linesOf(test).join("\n");
      if (/^ng test\b(?!.*watch)/.test(scripts.own.get(test) ?? "")) {
        commands.test += `${manager === "npm" ? " --" : ""} --watch=false`;
      }
      if (lines === "true") notes.push(`\`${commands.test}\` only runs \`true\`. Put real tests behind it.`);
      const build = scripts.own.get("build");
      if (build && !lines.includes(build) && ciBuildsBeforeTests(folder, test)) {
        commands.test = `${run("build")} && ${commands.test}`;
      }
    } else if (manager === "bun" && !chosen.refused.test && folder.find(/[._]test\.[jt]sx?$/).length > 0) {
      commands.test = "bun test";
    }
    commands.setup = setupOf(folder, manager, Object.keys(dependencies).length > 0);
    return { kind: manager, commands, notes, scripted: scriptedOf(chosen) };
  },
};
