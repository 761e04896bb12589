import type { GateWorkflow, Manifest, RunbookPatterns, Workflow } from "#protocol/manifest.ts";

export interface Built<T extends Workflow> {
  workflow: T;
  /** The text of its script. */
  source: string;
}

/**
 * Where commands get their builds. The bundled runtime reads `.opc/dist/` and warns when it is stale. The full `opc`
 * builds first, and compiles a library item, or anything with `vars`, for one run alone.
 */
export interface Builds {
  /** How the user starts this program, for messages that name a command. */
  program: string;
  manifest(root: string): Promise<Manifest>;
  personalRunbooks?(root: string): Promise<RunbookPatterns[]>;
  workflow(root: string, name: string, vars: Record<string, string>): Promise<Built<Workflow>>;
  gate(root: string, name: string, vars: Record<string, string>): Promise<Built<GateWorkflow>>;
}
