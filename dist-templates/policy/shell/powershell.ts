/** Reads PowerShell by turning it into the `sh` that does the same, so that one rule covers both. */
import { UNKNOWN } from "../act.ts";

interface Cmdlet {
  /** The program that does the same. */
  program: string;
  /** Its short names. They count only in a line that is known to be PowerShell. */
  aliases?: string;
  /** How many of its unnamed arguments are paths. */
  paths: number;
}

const CMDLETS = new Map<string, Cmdlet>(
  Object.entries({
    "remove-item": { program: "rm", aliases: "rm ri del erase rd rmdir", paths: Infinity },
    "move-item": { program: "mv", aliases: "mv mi move", paths: 2 },
    "rename-item": { program: "mv", aliases: "rni ren", paths: 2 },
    "copy-item": { program: "cp", aliases: "cp cpi copy", paths: 2 },
    "new-item": { program: "touch", aliases: "ni", paths: 1 },
    "set-content": { program: "tee", aliases: "sc", paths: 1 },
    "add-content": { program: "tee", aliases: "ac", paths: 1 },
    "clear-content": { program: "truncate", aliases: "clc", paths: 1 },
    "out-file": { program: "tee", paths: 1 },
    "tee-object": { program: "tee", paths: 1 },
    "get-content": { program: "cat", aliases: "gc type", paths: 1 },
    "select-string": { program: "grep", aliases: "sls", paths: 2 },
    "get-childitem": { program: "ls", aliases: "ls gci dir", paths: 1 },
    "set-location": { program: "cd", aliases: "sl chdir", paths: 1 },
    "push-location": { program: "pushd", paths: 1 },
    "invoke-webrequest": { program: "curl", aliases: "iwr", paths: 1 },
    "invoke-restmethod": { program: "curl", aliases: "irm", paths: 1 },
    "invoke-expression": { program: "eval", aliases: "iex", paths: 1 },
  }),
);

const ALIASES = new Map(
  [...CMDLETS.values()].flatMap((cmdlet) => (cmdlet.aliases?.split(" ") ?? []).map((name) => [name, cmdlet])),
);

export const CMDLET_NAMES = [...CMDLETS.keys()];
export const POWERSHELL_PROGRAMS = ["pwsh", "powershell", "PowerShell", "cmd"];

const SWITCHES =
  "-recurse -force -whatif -confirm -append -raw -nonewline -passthru -file -directory -usebasicparsing -simplematch -verbose";
/** The parameters that stand for the first unnamed argument, and for the second. */
const FIRST = "-path -literalpath -filepath -uri -command";
const SECOND = "-destination -newname";
/** Parameters, with the flags that stand for them. */
const FLAGS = Object.entries({ "-outfile": "-o", "-infile": "-T", "-body": "-d", "-method": "-X", "-pattern": "-e" });

export function isCmdlet(name: string): boolean {
  return CMDLETS.has(name.toLowerCase());
}

/** The command that does what a cmdlet's words do. `piped` are the paths that come down the pipe. */
export function translateCmdlet([name = "", ...args]: string[], piped?: string[]): string[] | undefined {
  const cmdlet = CMDLETS.get(name.toLowerCase()) ?? ALIASES.get(name.toLowerCase());
  if (!cmdlet) return undefined;
  const flags: string[] = [];
  const first: string[] = [];
  const unnamed: string[] = [];
  const second: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? "";
    // The switches of cmd.exe, as in `rd /s /q`.
    if (/^\/[a-z]$/i.test(word)) flags.push(...(/s/i.test(word) ? ["-r"] : []));
    else if (!/^-[a-z]/i.test(word)) unnamed.push(word);
    else {
      const [, written = "", attached] = /^([^:]*)(?::(.*))?$/s.exec(word) ?? [];
      // A parameter may be cut short, in any case.
      const isAmong = (names: string): boolean =>
        names.split(" ").some((full) => full.startsWith(written.toLowerCase()));
      if (written.length > 2 && isAmong("-whatif")) return undefined;
      if (isAmong("-recurse") || /^-(rf|fr)$/i.test(written)) flags.push("-r");
      else if (isAmong(FIRST) && !isAmong("-force -file")) first.push(attached ?? args[++at] ?? "");
      else if (isAmong(SECOND)) second.push(attached ?? args[++at] ?? "");
      else if (!isAmong(SWITCHES)) {
        const value = attached ?? args[++at] ?? "";
        const flag = FLAGS.find(([parameter]) => isAmong(parameter))?.[1];
        if (flag) flags.push(flag, value);
        if (isAmong("-name") && cmdlet.program === "touch") first.push(`${first.pop() ?? "."}/${value}`);
        if (isAmong("-filter -include") && cmdlet.program === "ls") second.push(value);
      }
    }
  }
  const { program, paths } = cmdlet;
  const given = program === "grep" ? [...unnamed, ...first] : [...first, ...unnamed].slice(0, paths);
  if (program === "eval") return [program, ...given];
  if (program === "ls") return [program, `${given[0] ?? "."}/${second[0] ?? unnamed[1] ?? "*"}`];
  const operands = given.flatMap((list) => list.split(",")).filter(Boolean);
  const isFed = program === "rm" && operands.length === 0;
  return [program, ...flags, ...(isFed ? (piped ?? [UNKNOWN]) : operands), ...second];
}

const TOKEN =
  /'[^']*'|"(?:`.|[^"`])*"|\$\{[^}]*\}|`\r?\n|[$@]?[({]|\}|(?<![\w$./\\-])(?:if|else|for|while|until|do|function|select)(?![\w./\\-])/gis;

/** PowerShell's syntax as `sh` would have it. Every bracket becomes a substitution, so that its commands are found. */
export function translateSyntax(line: string): string {
  const plain = line
    .replace(/\$env:(\w+)|%(\w+)%/gi, (_, a?: string, b?: string) => `$${(a ?? b ?? "").toUpperCase()}`)
    .replace(/\$(USERPROFILE|HOME)\b/gi, "$HOME")
    .replace(/\$(TEMP|TMP)\b/g, "$TMPDIR")
    .replaceAll("\\", "/")
    .replace(/(^|[;{]) *\$(\w+) *= *(["'$]?)/gm, (_, start, name, value) => `${start}${name}=${value || "$_; "}`)
    .replace(/(^|[;{|]) *& +/gm, "$1 ");
  return plain.replace(TOKEN, (token) => {
    if (token.startsWith('"')) return token.replaceAll("`", "\\");
    if (/^('|\$\{.)/.test(token)) return token;
    if (token.startsWith("`")) return " ";
    if (token === "}") return "\n)";
    return /[({]$/.test(token) ? "$( " : `'${token}'`;
  });
}
