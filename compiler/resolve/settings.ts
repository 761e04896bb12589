import { DEFAULT_HOSTS, type HostId } from "#protocol/hosts.ts";
import { type Json, parseJson } from "#protocol/json.ts";
import type { RunLimits } from "#protocol/manifest.ts";
import { didYouMean } from "#protocol/suggest.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { noSettings, packSetting } from "../diagnostics/catalogue/files.ts";
import { insertInVar } from "../diagnostics/catalogue/inserts.ts";
import { badName } from "../diagnostics/catalogue/names.ts";
import { startOf } from "../diagnostics/diagnostic.ts";
import { loadDocument } from "../load/document.ts";
import {
  choiceOf,
  entriesOf,
  fromJson,
  get,
  hasFlaw,
  isNull,
  locatedListOf,
  type Node,
  numberOf,
  scalarOf,
  textOf,
  textsOf,
  toJson,
} from "../load/node.ts";
import {
  librarySourceRoot,
  packSourceRoot,
  projectSourceRoot,
  type SourceRoot,
  settingsFile,
  warnOfMisnamed,
} from "../load/source-root.ts";
import { constantList, constantText, durationOf, reference } from "./constants.ts";
import type { Context } from "./context.ts";
import { fleetOf } from "./fleet.ts";
import { OBJECT_WORDS, withoutRepeats } from "./ids.ts";
import type { Settings } from "./model.ts";

const DEFAULT_LIMITS: RunLimits = { agents: 100, timeMs: 2 * 3_600_000 };
const PROJECT_ONLY = [
  "hosts",
  "vendor",
  "use",
  "packs",
  "mandatory",
  "fallback",
  "base",
  "shell",
  "autonomy",
  "limits",
  "notify",
  "fleet",
];
const SETTINGS_START = startOf({ file: ".opc/opc.yaml" });

function readSettings(context: Context, sourceRoot: SourceRoot): Node | undefined {
  const file = settingsFile(sourceRoot, context.sources, context.report);
  if (!file && sourceRoot.origin !== "project") return undefined;
  if (!file) context.report(noSettings(SETTINGS_START, {}));
  const root = file && loadDocument("settings", file, context.sources, context.report);
  for (const { key } of sourceRoot.origin === "pack" ? entriesOf(root) : []) {
    if (PROJECT_ONLY.includes(key.value)) context.report(packSetting(key.span, { key: key.value }));
  }
  const unread = ["vars", "packs"].some((key) => get(root, key)?.kind === "broken");
  const misspelt = root?.flawed && get(root, "version");
  if (!root || unread || misspelt) context.incomplete = true;
  return root;
}

/** Adds the project, its packs and the library to the context, and gives the project's settings. */
export function openSourceRoots(context: Context, root: string): Node | undefined {
  const project = projectSourceRoot(root);
  context.addSourceRoot(project);
  const settings = readSettings(context, project);
  const packs = get(settings, "packs");
  if (packs && hasFlaw(packs)) context.incomplete = true;
  for (const name of withoutRepeats(locatedListOf(packs))) {
    const pack = packSourceRoot(root, name, context.report);
    if (pack) {
      context.sources.packs.push(pack.folder);
      context.addSourceRoot(pack);
    } else context.incomplete = true;
  }
  warnOfMisnamed(project, context.sources.packs, context.report);
  context.addSourceRoot(librarySourceRoot());
  return settings;
}

/** `overrides` are the vars of one run. */
export function settingsOf(context: Context, root: Node | undefined, overrides: Record<string, Json>): Settings {
  const others = context.sourceRoots.slice(1).map((sourceRoot) => readSettings(context, sourceRoot));
  for (const layer of [root, ...others].reverse()) {
    for (const { key, value } of entriesOf(get(layer, "vars"))) {
      const scalar = scalarOf(value);
      const insert = /\$\{\{ *(?:vars|inputs|steps)\./.exec(textOf(value) ?? "");
      if (scalar && insert) context.report(insertInVar(scalar.spanAt(insert.index, 3), { name: key.value }));
      if (OBJECT_WORDS.includes(key.value)) {
        context.report(badName(key.span, { name: key.value, use: "the name of a var", hint: "Choose another name." }));
      } else context.vars.set(key.value, isNull(value) ? emptied(context.vars.get(key.value), value) : value);
    }
  }
  for (const [name, value] of Object.entries(overrides)) override(context, name, value);

  const mandatory = withoutRepeats(constantList(context, get(root, "mandatory")));
  for (const role of mandatory) context.need("role", role);
  const hosts = textsOf(get(root, "hosts")) as HostId[];
  for (const host of hosts) context.modelHosts.add(host);
  const fallback = get(root, "fallback");
  const notify = scalarOf(get(root, "notify"));
  return {
    hosts: hosts.length > 0 ? [...new Set(hosts)] : [...DEFAULT_HOSTS],
    vendor: scalarOf(get(root, "vendor"))?.value !== false,
    vars: Object.fromEntries([...context.vars].map(([name, node]) => [name, toJson(node)])),
    mandatory,
    fallback: fallback && reference(context, "flow", fallback)?.value,
    shell: shellOf(context, get(root, "shell")),
    base: textOf(get(root, "base")),
    notify: (notify && constantText(context, notify).trim()) || undefined,
    fleet: fleetOf(context, get(root, "fleet")),
    autonomy: choiceOf(get(root, "autonomy")) ?? "autopilot",
    limits: limitsOf(context, get(root, "limits"), DEFAULT_LIMITS),
  };
}

/** A var with nothing after its colon is empty text, or an empty list where it replaces a list. */
function emptied(replaced: Node | undefined, { span }: Node): Node {
  return fromJson(replaced?.kind === "list" ? [] : "", span);
}

function override(context: Context, name: string, value: Json): void {
  const declared = context.vars.get(name);
  if (!declared && !context.incomplete) {
    const hint = didYouMean(name, context.vars.keys()) ?? "Declare it under `vars` in .opc/opc.yaml.";
    throw new OpcError("unknown-var", `There is no var "${name}". ${hint}`, EXIT.usage);
  }
  const typed = typeof value === "string" && declared ? likeDeclared(name, value, declared) : value;
  context.vars.set(name, fromJson(typed, declared?.span ?? SETTINGS_START));
}

/** Text from the command line, as the type of the value that it replaces. */
function likeDeclared(name: string, text: string, declared: Node): Json {
  const type = declared.kind === "scalar" ? typeof scalarOf(declared)?.value : declared.kind;
  if (type === "string" || type === "broken") return text;
  const value = (parseJson(text) ?? null) as Json;
  if (value !== null && (Array.isArray(value) ? "list" : typeof value).replace("object", "map") === type) return value;
  // A list may be written without JSON's quotes.
  if (type === "list")
    return text
      .replace(/^\[(.*)\]$/s, "$1")
      .split(",")
      .map((item) => item.trim())
      .filter(Boolean);
  const wanted = type === "map" ? "a JSON object" : type === "number" ? "a number" : "true or false";
  throw new OpcError("bad-var", `The var "${name}" must be ${wanted}, not "${text}".`, EXIT.usage);
}

export function limitsOf(context: Context, node: Node | undefined, outer: RunLimits): RunLimits {
  return {
    agents: numberOf(get(node, "agents")) ?? outer.agents,
    timeMs: durationOf(context, get(node, "time")) ?? outer.timeMs,
    cost: numberOf(get(node, "cost")) ?? outer.cost,
    tokens: numberOf(get(node, "tokens")) ?? outer.tokens,
    outageMs: outageOf(context, get(node, "outage")) ?? outer.outageMs,
  };
}

/** Unlike other lengths of time, it may be 0. */
function outageOf(context: Context, node: Node | undefined): number | undefined {
  return /^0 ?(ms|s|m|h|d)?$/.test(textOf(node) ?? "") ? 0 : durationOf(context, node);
}

function shellOf(context: Context, node: Node | undefined): Settings["shell"] {
  if (!node || isNull(node)) return undefined;
  return textOf(node) === "all" ? "all" : constantList(context, node).map(({ value }) => value);
}
