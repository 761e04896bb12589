/** Which packages a command would fetch from a registry, and then run code of. */
import type { Act } from "./act.ts";
import { hasFlag, invocationOf } from "./shell/arguments.ts";
import { wordsOf } from "./shell/wrapper-table.ts";

export interface Install {
  registry: "npm" | "pypi" | "cargo" | "rubygems";
  folder: string;
  /** As typed, perhaps with a version. Without any, the command installs what the project's manifests name. */
  packages: string[];
  /** It runs a program, which it fetches only if the project does not have it. */
  runs: boolean;
  /** The line picks the registry itself, so the project's settings do not say where to look. */
  namesRegistry: boolean;
}

interface Installer {
  registry: Install["registry"];
  /** Those whose operands are packages. */
  installs: string;
  /** Those whose first operand is a package, unless a flag names one. */
  runs?: string;
  /** The flags whose value is a package. */
  packageFlags?: string;
  /** Other flags that take a value. */
  values: string;
}

const INSTALLERS: Installer[] = [
  {
    registry: "npm",
    installs:
      "npm install, npm i, npm add, npm ci, npm update, pnpm add, pnpm install, pnpm i, yarn add, yarn install, yarn global add, bun add, bun install, bun i",
    runs: "npx, pnpx, bunx, npm exec, npm x, pnpm dlx, yarn dlx, bun x",
    packageFlags: "-p --package",
    values:
      "--tag --omit --include --loglevel --cache --save-prefix --filter --cwd --reporter --install-strategy --before",
  },
  {
    registry: "pypi",
    installs:
      "pip install, pip3 install, pip download, uv add, uv sync, uv pip install, uv pip sync, uv tool install, poetry add, poetry install, pdm add, pdm install, pipenv install, pipx install",
    runs: "uvx, uv tool run, pipx run",
    packageFlags: "--from --with --spec",
    values:
      "-r -c -e -t -d -G -E --requirement --requirements --constraint --editable --target --dest --prefix --root --python --group --extras --optional --only --without --no-binary --only-binary --platform --python-version --timeout --retries --cache-dir --upgrade-strategy --progress-bar --package --trusted-host",
  },
  {
    registry: "cargo",
    installs: "cargo add, cargo install",
    values: "-F -p -j --features --package --version --rename --root --bin --target --profile --manifest-path",
  },
  {
    registry: "rubygems",
    installs: "gem install, bundle add, bundle install",
    values: "-v -g -j --version --group --jobs --install-dir --gemfile",
  },
];

const REGISTRY_FLAGS = "--registry -i --index --index-url --extra-index-url --default-index --find-links --source";
const REGISTRY_VARIABLE = /\b(npm_config_registry|(PIP|UV)_\w*INDEX\w*)=/i;

/** Every command that installs. */
export const INSTALL_COMMANDS = [
  ...INSTALLERS.flatMap(({ installs, runs }) => [installs, runs].flatMap((list) => list?.split(", ") ?? [])),
  "yarn",
];

export function installOf(act: Act): Install | undefined {
  const invocation = invocationOf(act);
  const { program, words } = invocation;
  for (const { registry, packageFlags, values, ...commands } of INSTALLERS) {
    const valued = [values, packageFlags, REGISTRY_FLAGS].flatMap(wordsOf);
    const operands = invocation.operands.filter(({ at }) => !valued.includes(words[at - 1] ?? ""));
    const typed = `${[program, ...operands.slice(0, 2).map(({ text }) => text)].join(" ")} `;
    const among = (list?: string): string | undefined => list?.split(", ").find((name) => typed.startsWith(`${name} `));
    // By itself, yarn installs.
    const command =
      typed === "yarn " && registry === "npm" ? "yarn" : (among(commands.installs) ?? among(commands.runs));
    if (!command) continue;

    const runs = among(commands.runs) !== undefined;
    const rest = operands.slice(command.split(" ").length - 1);
    // What follows the name of a program is that program's own.
    const flags = invocation.flags.filter(({ at }) => !runs || at < (rest[0]?.at ?? words.length));
    const own = { ...invocation, flags };
    const isVersionQuery = hasFlag(own, "--version") && !valued.includes("--version");
    if (isVersionQuery || hasFlag(own, "--no-install", "--offline", "--no-index", "--path", "--git")) return undefined;
    const named = flags.filter(({ name }) => runs && wordsOf(packageFlags).includes(name));
    const isReplaced = named.some(({ name }) => name !== "--with");
    const packages = [
      ...named.map(({ value, at }) => value ?? words[at + 1] ?? ""),
      ...(runs ? rest.slice(0, isReplaced ? 0 : 1) : rest).map(({ text }) => text),
    ];
    const namesRegistry = hasFlag(own, ...wordsOf(REGISTRY_FLAGS)) || REGISTRY_VARIABLE.test(act.content?.text ?? "");
    return { registry, folder: act.folder, packages, runs, namesRegistry };
  }
  return undefined;
}
