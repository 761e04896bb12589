/** The programs that run another command. To teach the rules a new one, add it here. */

/** By default the command follows the wrapper's name and flags. Each text is a list of words. */
export interface Wrapper {
  /** How many operands of its own come before the command. With `any`, only `after` or `line` gives a command. */
  operands?: number | "any";
  /** The command follows the first of these words. */
  after?: string;
  /** Its flags whose value is a shell line. */
  line?: string;
  /** Its flags whose value is the folder that the command runs in. */
  folder?: string;
  /** Its other flags that take a value. */
  values?: string;
  /** It joins the command's words, and gives them to a shell. */
  joins?: true;
}

const AFTER_DASHES = { operands: "any", after: "--" } as const;

/** Keys are lists of a program with its subcommands. */
const TABLE: Record<string, Wrapper> = {
  // The shell and the system
  "command, builtin, nohup, setsid, busybox, unbuffer, chronic, winpty, source, .": {},
  sudo: { folder: "-D --chdir", values: "-u -g -h -p -C -R -T -U --user --group" },
  doas: { values: "-u -C" },
  su: { operands: "any", line: "-c --command", values: "-s -g" },
  env: { folder: "-C --chdir", values: "-u -P -S --unset --split-string" },
  exec: { values: "-a" },
  "nice, ionice": { values: "-c -n --adjustment" },
  time: { values: "-f -o" },
  "timeout, gtimeout": { operands: 1, values: "-s -k --signal --kill-after" },
  stdbuf: { values: "-i -o -e" },
  caffeinate: { values: "-t -w" },
  flock: { operands: 1, line: "-c --command", values: "-w -E --timeout" },
  "gosu, su-exec, taskset": { operands: 1 },
  script: { operands: "any", line: "-c --command" },
  "xvfb-run": { values: "-n -s -f -e --server-args" },
  watch: { joins: true, values: "-n --interval" },
  xargs: { values: "-a -d -E -I -J -L -n -P -s --max-args --max-procs --delimiter" },
  parallel: { joins: true, values: "-a -j -n -N -P -S --jobs --joblog --results --env" },
  "git submodule foreach": { joins: true },
  "git bisect run, arch, proxychains, proxychains4, torsocks": {},
  xcrun: { values: "-sdk --sdk --toolchain" },
  wsl: { values: "-d -u --distribution --user --cd" },

  // Interpreters and package managers
  "node, tsx, bun, bun x, bunx, pnpx, python, ruby, php, corepack, cross-env, sail": {},
  "npx, npm exec, npm x": { line: "-c --call", values: "-p -w --package --workspace" },
  "pnpm, pnpm exec, pnpm dlx, yarn, yarn exec, yarn dlx": {},
  "uv run, uv tool run, uvx": { values: "-p --python --from --with --project --directory --extra --group --env-file" },
  "poetry run, pipenv run, pipx run, pdm run, hatch run, rye run, bundle exec, composer exec": {},
  "conda run, mamba run, micromamba run": { folder: "--cwd", values: "-n -p --name --prefix" },
  "pixi run": { values: "-e --environment" },

  // Tool versions and environments
  "direnv exec, rustup run, envdir, envchain": { operands: 1 },
  "mise exec, mise x, rtx exec": { ...AFTER_DASHES, line: "-c --command", folder: "-C --cd" },
  "asdf exec, rbenv exec, pyenv exec, nodenv exec, devbox run, devenv shell, pkgx": {},
  "volta run, fnm exec": { values: "--node --npm --yarn --using" },
  "nix develop, nix shell": { operands: "any", after: "-c --command" },
  "nix-shell": { operands: "any", line: "--run --command" },
  "flox activate, guix shell": AFTER_DASHES,

  // Secrets
  "dotenv, dotenv-cli, dotenv run, dotenvx run": { after: "--", values: "-e -f -v --env-file --file" },
  "env-cmd": { values: "-e -f -r --file --environments" },
  "doppler run, infisical run": { ...AFTER_DASHES, line: "--command" },
  "op run, bws run, chamber exec, teller run, vercel env run": AFTER_DASHES,
  "aws-vault exec": { operands: 1, after: "--" },
  "sops exec-env": { operands: 1, joins: true },
  "railway run": { values: "-e -s --environment --service" },
  "heroku run, heroku local:run, foreman run, netlify dev:exec": { values: "-a -e -r --app --env --remote" },

  // Output filters for agents
  "rtk, rtk proxy, rtk err, rtk test, rtk summary": {},
};

const ROWS = Object.keys(TABLE).map((names) => ({ names: `, ${names}, `, wrapper: TABLE[names] ?? {} }));

/** `name` is a program with its subcommands. */
export function findWrapper(name: string): Wrapper | undefined {
  return ROWS.find(({ names }) => names.includes(`, ${name}, `))?.wrapper;
}

/** A program's entries, with whichever subcommands. */
export function wrappersOf(program: string): Wrapper[] {
  const rows = ROWS.filter(({ names }) => names.includes(`, ${program},`) || names.includes(`, ${program} `));
  return rows.map(({ wrapper }) => wrapper);
}

export function wordsOf(list: string | undefined): string[] {
  return list?.split(" ") ?? [];
}
