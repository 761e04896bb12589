/** Judges a change where nobody's own evidence counts: every required gate runs, whatever has passed or been waived. */
import { randomUUID } from "node:crypto";
import type { RunFinding, Verdict } from "../../../protocol/findings.ts";
import { EXIT } from "../../errors.ts";
import { findRepository } from "../../git/repository.ts";
import { requiredDigests } from "../../hooks/installed.ts";
import { requireRoot } from "../../project.ts";
import type { Builds } from "../builds.ts";
import type { Reply } from "../program.ts";
import { judgeByGate } from "../running/gate.ts";

const LEVELS = { critical: "error", warning: "warning", suggestion: "notice" };

export async function ci(builds: Builds, { base }: { base?: string }): Promise<Reply> {
  const root = requireRoot();
  const gates: { gate: string; verdict: Verdict; findings: RunFinding[] }[] = [];
  const accounts: string[] = [];
  for (const gate of Object.keys(requiredDigests(await builds.manifest(root)))) {
    const { value, text } = await judgeByGate(builds, root, gate, { base });
    gates.push({ gate, verdict: value.verdict, findings: value.findings });
    accounts.push(text);
  }
  if (gates.length === 0) {
    const text =
      "No rule requires a gate, so none ran. Add `green` under `use.policies` in .opc/opc.yaml to require `verify`.";
    return { value: { gates }, text };
  }

  const exit = gates.every(({ verdict }) => verdict === "pass") ? EXIT.ok : EXIT.failed;
  const account = accounts.join("\n\n");
  if (process.env.GITHUB_ACTIONS !== "true") return { value: { gates }, text: account, exit };
  const prefix = (await findRepository(root))?.prefix ?? "";
  const annotations = gates.flatMap(({ findings }) => findings.map((finding) => annotation(finding, prefix)));
  // The account quotes what commands printed, and the runner would obey any line of it that starts with `::`.
  const resume = randomUUID();
  const text = [`::stop-commands::${resume}`, account, `::${resume}::`, ...annotations].join("\n");
  return { value: { gates }, text, exit };
}

/** A workflow command that GitHub shows beside the line it is about. `prefix` leads from the repository to the project. */
function annotation({ severity, address, location, problem, why, fix }: RunFinding, prefix: string): string {
  const [, path, line] = /^(.+?)(?::(\d+)(?:[:-]\d+)?)?$/.exec(location ?? "") ?? [];
  const properties = Object.entries({ file: path && prefix + path, line, title: `opc ${address}` }).flatMap(
    ([name, value]) => (value ? `${name}=${value.replace(/[%\r\n:,]/g, encodeURIComponent)}` : []),
  );
  const message = [problem, why && `Why: ${why}`, fix && `Fix: ${fix}`].filter(Boolean).join("\n");
  return `::${LEVELS[severity]} ${properties.join(",")}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}
