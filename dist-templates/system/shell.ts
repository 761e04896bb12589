import { gitShell } from "./windows.ts";

export interface ShellCommand {
  program: string;
  args: string[];
  /** Variables that the shell needs besides the command's own. */
  shellEnv?: Record<string, string>;
}

/**
 * Git's `sh` halves the backslashes in an argument and cuts it off at 8 KB, so the script travels in a variable. Its
 * own `find` and `sort` must come before the programs of those names in Windows.
 */
const RUN_VARIABLE =
  '_opc_script=${OPC_SCRIPT?}; unset OPC_SCRIPT; PATH=/mingw64/bin:/usr/bin:$PATH; eval "$_opc_script"';

/** How a user's command is started. One of several lines ends at the first that fails, which the last would hide. */
export async function inShell(command: string): Promise<ShellCommand> {
  const mayHideFailure = /[|;]|&&|\[\[/.test(command);
  const script = mayHideFailure
    ? (await import("#policy/shell/strict/index.ts")).strictCommand(command).script
    : command;
  const flags = command.trim().includes("\n") ? "-ec" : "-c";
  if (process.platform !== "win32") return { program: "/bin/sh", args: [flags, script] };
  return { program: gitShell(), args: [flags, RUN_VARIABLE], shellEnv: { OPC_SCRIPT: script } };
}
