/** No probe calls a model, so a host that takes longer than this is stuck. */
export const PROBE_TIMEOUT_MS = 30_000;

/** What a host's command line prints for a quick question, whatever its exit code. */
export async function query(program: string, args: string[], cwd: string): Promise<string> {
  const { execa } = await import("execa");
  const options = { cwd, stdin: "ignore", reject: false, timeout: PROBE_TIMEOUT_MS } as const;
  return (await execa(program, args, options)).stdout ?? "";
}
