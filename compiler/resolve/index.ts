/** From the files of a project, its packs and the library to one model. */

import type { Json } from "#protocol/json.ts";
import { didYouMean } from "#protocol/suggest.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { nameClash } from "../diagnostics/catalogue/names.ts";
import { type Diagnostic, hasErrors } from "../diagnostics/diagnostic.ts";
import { loadDocument } from "../load/document.ts";
import { get, locatedListOf, type Node } from "../load/node.ts";
import { FOLDERS, ITEM_KINDS, type Item, type ItemKind, personalSourceRoot } from "../load/source-root.ts";
import type { Sources } from "../load/sources.ts";
import { warnOfUnattached, withoutIdleBuiltIns } from "./attachments.ts";
import { needChosenRoles, settleChosenRoles } from "./chosen-roles.ts";
import { Context, type FileScope } from "./context.ts";
import { checkDefaults } from "./defaults.ts";
import { extensionOf, flowOf, gateOf } from "./definitions.ts";
import { checkSchedules } from "./fleet.ts";
import type { Project } from "./model.ts";
import { alwaysOnRules, statedRules } from "./policies.ts";
import { settleRoles } from "./role-uses.ts";
import { statedRoles } from "./roles.ts";
import { lowerRunbook, needFollowUp, statedRunbook } from "./runbooks.ts";
import { openSourceRoots, settingsOf } from "./settings.ts";

export interface ResolveOptions {
  /** Further pack or library items to build, as under `use` in the settings. */
  use?: Partial<Record<(typeof FOLDERS)[ItemKind], readonly string[]>>;
  /** Over the project's own. Text is converted to the type of the value that it replaces. */
  vars?: Record<string, Json>;
  /** Whether names are also looked up in the personal pack. Never for a build that is written. */
  personal?: boolean;
}

/** There is no project when the settings or a pack cannot be read, as every other check would then mislead. */
export function resolve(
  root: string,
  sources: Sources,
  options: ResolveOptions,
): { project?: Project; diagnostics: Diagnostic[] } {
  const context = new Context(sources);
  const stated = openSourceRoots(context, root);
  if (options.personal) context.addSourceRoot(personalSourceRoot());
  const settings = settingsOf(context, stated, options.vars ?? {});
  chooseItems(context, get(stated, "use"), options);

  // Each kind can only ask for more of itself and of the kinds after it, so one pass in this order finds all.
  const extensions = resolveAll(context, "extension", (scope, node) => {
    const extension = extensionOf(scope, node);
    return extension && { extension, tags: locatedListOf(get(node, "attach")) };
  });
  context.extensions.push(...[...extensions.values()].map(({ extension }) => extension));
  const policies = resolveAll(context, "policy", statedRules);
  const rules = alwaysOnRules(context, [...policies.values()].flat(), !hasErrors(context.diagnostics));
  const runbooks = resolveAll(context, "runbook", statedRunbook);
  const flows = resolveAll(context, "flow", (scope, node) => {
    const flow = flowOf(scope, node, settings.limits);
    if (flow) needFollowUp(context, flow, [...runbooks.values()]);
    return flow;
  });
  needChosenRoles(context, flows);
  const gates = resolveAll(context, "gate", gateOf);
  const roles = statedRoles(context);

  const project: Project = {
    settings,
    roles: new Map(roles.map(({ role }) => [role.name, role])),
    gates,
    flows,
    runbooks: new Map(),
    extensions: context.extensions,
    rules,
  };
  settleRoles(project, roles);
  settleChosenRoles(project);
  for (const [name, runbook] of runbooks) {
    const other = context.find("flow", name);
    if (other && context.wanted.has(other)) context.report(nameClash(runbook.span, { name, other: other.file }));
    else project.runbooks.set(name, lowerRunbook(project, runbook));
  }
  project.extensions = withoutIdleBuiltIns(project);
  checkDefaults(context, project);

  if (!hasErrors(context.diagnostics)) checkSchedules(context, project, get(stated, "fleet"));
  if (!hasErrors(context.diagnostics)) warnOfUnattached(context, project, extensions.values());
  return { project: context.incomplete ? undefined : project, diagnostics: context.diagnostics };
}

/** The project's own files, the extensions of its packs and the library, and what `use` names. */
function chooseItems(context: Context, use: Node | undefined, options: ResolveOptions): void {
  const isActive = ({ kind, sourceRoot }: Item): boolean => sourceRoot.origin === "project" || kind === "extension";
  for (const kind of ITEM_KINDS) {
    for (const item of context.items(kind).filter(isActive)) context.wanted.add(item);
    for (const name of locatedListOf(get(use, FOLDERS[kind]))) context.need(kind, name);
    for (const name of options.use?.[FOLDERS[kind]] ?? []) {
      const item = context.find(kind, name);
      if (item) context.wanted.add(item);
      if (item || context.incomplete) continue;
      const hint = didYouMean(name, context.names(kind)) ?? "See what there is with `opc list`.";
      throw new OpcError(`unknown-${kind}`, `There is no ${kind} "${name}". ${hint}`, EXIT.usage);
    }
  }
}

/** Every wanted item of a kind, those that they ask for in turn included, in name order and without the broken ones. */
function resolveAll<T>(
  context: Context,
  kind: ItemKind,
  define: (scope: FileScope, root: Node) => T | undefined,
): Map<string, T> {
  const found: [string, T][] = [];
  for (const item of context.wanted) {
    if (item.kind !== kind) continue;
    const root = loadDocument(kind, item, context.sources, context.report);
    const definition = root && context.unlessFaulty(() => define({ context, item }, root));
    if (definition !== undefined) found.push([item.name, definition]);
  }
  return new Map(found.sort(([a], [b]) => (a < b ? -1 : 1)));
}
