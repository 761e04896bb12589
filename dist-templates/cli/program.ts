import { Command, CommanderError, Option } from "commander";
import { EXIT, type ExitCode, explainError, OpcError } from "#system/errors.ts";
import { plain } from "#system/terminal.ts";

/** What a command has to say. With `--json`, `value` goes to stdout; without it, `text` does. */
export interface Reply {
  value: unknown;
  /** Outside text in it must have been through `plain`. */
  text: string;
  exit?: ExitCode;
}

export function createProgram(name: string): Command {
  return (
    new Command(name)
      .description("Compile and run coding-agent workflows. Code, not a model, decides what passed.")
      .exitOverride()
      // Without `[options]` after every name, the list of commands fits 80 columns.
      .configureHelp({ subcommandTerm: (command) => `${command.name()} ${command.usage()}`.replace(" [options]", "") })
      .configureOutput({ outputError: () => {} })
  );
}

/** Adds a command with `--json` and an example in its help. Its action should import the command's code lazily. */
export function addCommand(program: Command, usage: string, description: string, examples: string[]): Command {
  const lines = examples.map((example) => `  opc ${example}`).join("\n");
  return program
    .command(usage)
    .description(description)
    .option("--json", "print one JSON value on stdout")
    .addHelpText("after", `\n${examples.length === 1 ? "Example" : "Examples"}:\n${lines}`);
}

/** For a command whose reports a code-scanning service can show. */
export function sarifOption(): Option {
  return new Option("--format <format>", "print text, or a SARIF log").choices(["text", "sarif"]).conflicts("json");
}

export function respond(options: { json?: boolean }, { value, text, exit = EXIT.ok }: Reply): void {
  const output = options.json ? JSON.stringify(value, null, 2) : text.trimEnd();
  if (output !== "") process.stdout.write(`${output}\n`);
  process.exitCode = exit;
}

/** Runs the command line, and turns whatever is thrown into a message and an exit code. */
export async function runProgram(program: Command): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", () => {});
  try {
    // On its own a mistyped name gets a suggestion. After `help`, commander would only list every command.
    const [first, ...rest] = process.argv.slice(2);
    const isMistyped = first === "help" && rest[0] && !program.commands.some((command) => command.name() === rest[0]);
    await (isMistyped && rest[0] !== "help" ? program.parseAsync(rest, { from: "user" }) : program.parseAsync());
  } catch (thrown) {
    if (thrown instanceof CommanderError && (thrown.exitCode === 0 || thrown.code === "commander.help")) {
      process.exitCode = thrown.exitCode === 0 ? EXIT.ok : EXIT.usage;
      return;
    }
    if (process.env.OPC_DEBUG) console.error(thrown);
    const { code, message, exit } = thrown instanceof CommanderError ? usageError(thrown) : explainError(thrown);
    if (process.argv.includes("--json")) respond({ json: true }, { value: { error: { code, message } }, text: "" });
    else process.stderr.write(`error: ${plain(message)}\n`);
    process.exitCode = exit;
  }
}

function usageError(error: CommanderError): OpcError {
  return new OpcError("usage", `${error.message.replace(/^error: /, "")}\nAdd --help to see the usage.`, EXIT.usage);
}

/** For an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
