/** How a user's command is started. One of several lines ends at the first that fails, which the last would hide. */
export async function inShell(command: string): Promise<{ program: string; args: string[] }> {
  const mayHideFailure = /[|;]|&&/.test(command);
  const script = mayHideFailure
    ? (await import("#policy/shell/strict/index.ts")).strictCommand(command).script
    : command;
  return { program: "/bin/sh", args: [command.trim().includes("\n") ? "-ec" : "-c", script] };
}
