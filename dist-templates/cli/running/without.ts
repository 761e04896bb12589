import type { Workflow } from "#protocol/manifest.ts";
import { didYouMean } from "#protocol/suggest.ts";
import { EXIT, OpcError } from "#system/errors.ts";

/** The workflow as a run keeps it that leaves out the extensions which `--without` names. */
export function withoutExtensions(workflow: Workflow, names: readonly string[] = []): Workflow {
  const { extensions = [] } = workflow;
  for (const name of names) {
    const extension = extensions.find((each) => each.name === name);
    if (extension?.required) {
      throw new OpcError("usage", `The extension "${name}" is required, so a run cannot leave it out.`, EXIT.usage);
    }
    if (extension) continue;
    const known = extensions.map((each) => each.name);
    const hint = didYouMean(name, known) ?? `This project has: ${known.join(", ") || "none"}.`;
    throw new OpcError("unknown-extension", `There is no extension "${name}". ${hint}`, EXIT.usage);
  }
  return names.length > 0 ? { ...workflow, without: [...new Set(names)] } : workflow;
}
