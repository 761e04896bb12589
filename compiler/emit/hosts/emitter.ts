/** What the compiler must know to write one host's files, and the parts that several hosts share. */
import { stringify } from "yaml";
import type { HookEvent } from "#protocol/hook-events.ts";
import type { Manifest } from "#protocol/manifest.ts";
import type { Role } from "../../resolve/model.ts";
import type { OutputFile } from "../files.ts";

export interface AgentText {
  name: string;
  description: string;
  body: string;
}

/** Paths are from the project root. */
export interface HostEmitter {
  /**
   * The shell line that starts a hook. It is one string, never a program with `args`: hosts that import another's
   * settings drop `args`, and a bare `sh` would then run the payload as a script.
   */
  hookCommand(event: HookEvent): string;
  /** The shell line that starts the bridge, for a host that runs Workflow scripts itself. */
  bridgeCommand?: string;
  /** opc's entries for the host's settings file, or the text of its plugin. The same in every project and on every system. */
  hookSettings(events: readonly HookEvent[]): object | string;
  /**
   * No agent is marked read-only in its host: a subagent writes its own answer file, so that no other model retells
   * its findings. The script checks that a reader changed nothing.
   */
  agentFile(agent: AgentText, role: Role): OutputFile;
  /** Files that only this host needs. `scripts` has the source of each workflow, by name. */
  extraFiles?(manifest: Manifest, scripts: Map<string, string>): OutputFile[];
  /** What the host itself puts in its folder, and opc's .gitignore there must keep out of git. */
  ownIgnores?: readonly string[];
}

/** A hook may take a snapshot of a large repository. */
export const HOOK_TIMEOUT_SECONDS = 120;

/** The entries for each event, under the host's own name for it. */
export function entriesByEvent(
  events: readonly HookEvent[],
  names: Record<HookEvent, string>,
  entries: (event: HookEvent) => object[],
): Record<string, object[]> {
  return Object.fromEntries(events.map((event) => [names[event], entries(event)]));
}

/** A guard that crashes must deny the call. A stop hook that failed closed would never let the turn end. */
export function failsClosed(event: HookEvent): boolean {
  return event === "guard";
}

export function markdownAgent(folder: string, { name, description, body }: AgentText, settings: object): OutputFile {
  return { path: `${folder}/agents/${name}.md`, content: withFrontMatter({ name, ...settings, description }, body) };
}

/** Opens generated Markdown, so that it is not held to the project's own style and spelling. */
export const UNLINTED = "<!-- markdownlint-disable -->\n<!-- cspell:disable -->\n\n";

/** Hosts find the end of front matter by searching for three hyphens, so no value may hold them as they are. */
export function withFrontMatter(fields: object, body: string): string {
  const yaml = stringify(fields, { lineWidth: 0, defaultStringType: "QUOTE_DOUBLE", defaultKeyType: "PLAIN" });
  return `---\n${yaml.replace(/(?<=--)-/g, "\\x2d")}---\n\n${UNLINTED}${body}`;
}
