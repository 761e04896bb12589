import { FIRED_PREFIX } from "#hooks/fired.ts";
import {
  HOOK_CODE,
  HOOK_PROGRAM,
  type InstalledRules,
  RULES_FILE,
  RULES_FORMAT,
  requiredDigests,
  SAMPLE_VARIABLE,
  VET_PROGRAM,
} from "#hooks/installed.ts";
import { DIALECTS } from "#hosts/dialects.ts";
import { type HookEvent, hookEventsFor } from "#protocol/hook-events.ts";
import { ALL_HOSTS, HOST_IDS, HOSTS } from "#protocol/hosts.ts";
import { jsonFile } from "#protocol/json.ts";
import type { Manifest } from "#protocol/manifest.ts";
import { RUNS_FOLDER } from "#system/project.ts";
import { readPackageFile } from "../../package-files.ts";
import type { OutputFile } from "../files.ts";
import { EMITTERS } from "../hosts/index.ts";
import { render } from "../templates.ts";
import { filterPatterns, resultPatterns } from "./filter.ts";
import { NO_SPELL_CHECK, shellScript } from "./shell-script.ts";

const WITHOUT_NODE =
  "opc's guard hook could not start Node, so it denies the calls that a rule may concern. Ask the user to put Node 20.19 or later on PATH, then to run `opc doctor`.";

const WHEN: Record<HookEvent, string> = {
  guard: "before every tool call",
  result: "after every tool call",
  stop: "when the agent ends its turn",
  "session-start": "when a chat begins or has been compacted",
};

/** For each host, the hook scripts, their code, their rules and its settings entries. */
export function emitHooks(manifest: Pick<Manifest, "hosts" | "rules" | "gates" | "fleet">): OutputFile[] {
  const { rules } = manifest;
  const installed: InstalledRules = {
    format: RULES_FORMAT,
    rules,
    gates: requiredDigests(manifest),
    stateRemote: manifest.fleet?.state,
  };
  const programs = [HOOK_PROGRAM, HOOK_CODE, ...(rules.some(({ packages }) => packages) ? [VET_PROGRAM] : [])];
  const scripts = hookEventsFor(rules).map((event) => ({
    event,
    path: `${event}.sh`,
    content: script(event, event === "result" ? resultPatterns(rules) : filterPatterns(rules)),
    executable: true,
  }));
  const hookFiles: OutputFile[] = [
    ...programs.map((path) => ({ path, content: readPackageFile(`dist/runtime/${path}`) })),
    { path: RULES_FILE, content: jsonFile({ note: `Built by opc; do not edit. ${NO_SPELL_CHECK}`, ...installed }) },
    { path: ".gitattributes", content: render("gitattributes", {}) },
  ];
  const inFolder = (folder: string, files: OutputFile[]): OutputFile[] =>
    files.map((file) => ({ ...file, path: `${folder}/${file.path}` }));

  return manifest.hosts.flatMap((id) => {
    const events = hookEventsFor(rules, HOSTS[id]);
    const own = scripts.flatMap(({ event, ...file }) => (events.includes(event) ? file : []));
    const settings = EMITTERS[id].hookSettings(events);
    return inFolder(`hosts/${id}`, [
      ...inFolder(HOSTS[id].hookFolder, [...own, ...hookFiles]),
      { path: HOSTS[id].hookSettings, content: typeof settings === "string" ? settings : jsonFile(settings) },
    ]);
  });
}

function script(event: HookEvent, patterns: string[]): string {
  const hosts = HOST_IDS.map((id) => ({
    id,
    noObjection: JSON.stringify(DIALECTS[id].noObjection) ?? "",
    refusal: JSON.stringify(DIALECTS[id].refuse("deny", WITHOUT_NODE)),
  }));
  const guests = ALL_HOSTS.flatMap((host) => {
    const marker = host.payloadMarker ?? host.imitates?.marker;
    return marker ? { ...host, marker, variable: `\${${host.projectVariable}-}` } : [];
  });
  const values = { event, when: WHEN[event], hosts, patterns, program: HOOK_PROGRAM };
  const opening = render("hooks/opening.sh", {
    ...values,
    runs: RUNS_FOLDER,
    firedPrefix: FIRED_PREFIX,
    sampleVariable: SAMPLE_VARIABLE,
    guests,
  });
  return shellScript(event === "guard" || event === "result" ? `hooks/${event}.sh` : "hooks/event.sh", {
    ...values,
    opening,
  });
}
