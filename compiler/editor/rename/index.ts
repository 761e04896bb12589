/**
 * Renames a step with all that names it. The result is compiled before it is handed out, and refused unless each
 * project that has the flow then means what it meant before.
 */
import { dirname } from "node:path";
import { type Analysis, analyse } from "../../compile.ts";
import { type Diagnostic, isError, type Span } from "../../diagnostics/diagnostic.ts";
import { type Item, librarySourceRoot } from "../../load/source-root.ts";
import type { Project } from "../../resolve/model.ts";
import { allChecks } from "../../resolve/walk.ts";
import { chosen, type Question } from "../choices/index.ts";
import { type EditedProject, identify, including } from "../edited-project.ts";
import { type Changes, namesBelow } from "../files.ts";
import { applyEdits } from "../text-file.ts";
import type { Workspace } from "../workspace.ts";
import { isEditable, type Mention, mentionsOf } from "./cases.ts";
import { meaningOf, withoutReads } from "./meaning.ts";
import { type FileEdits, Plan } from "./plan.ts";
import { refusal } from "./refusal.ts";
import { type Renamed, renamedAt, stepsIn } from "./renamed.ts";
import { type Uses, usesOf } from "./uses.ts";

export interface Renaming {
  files: FileEdits[];
  /** Projects outside the workspace may use the flow too. */
  inPack: boolean;
}

/** One project's side of the matter, before or after. */
interface State {
  analysis: Analysis;
  model: Project;
  uses: Uses;
  mentions: Mention[];
}

/** The flow of the step at a cursor, and where the step stands in it. */
export function renamable(question: Question | undefined): { item: Item; span: Span } {
  const choice = question && chosen(question);
  const span = choice?.kind === "step" ? choice.definition : undefined;
  const item = question && span && identify(question.around.pathOf(span), question.around.names).item;
  if (!span || item?.kind !== "flow") {
    throw refusal("Only a step can be renamed. Put the cursor on its `id`, or on a place that names it.");
  }
  if (!isEditable(item.sourceRoot) || namesBelow(librarySourceRoot().folder, item.path)) {
    throw refusal(
      `The flow "${item.name}" is installed, and not yours to edit. Copy it with \`opc eject flow ${item.name}\`.`,
    );
  }
  return { item, span };
}

export async function rename(workspace: Workspace, question: Question | undefined, name: string): Promise<Renaming> {
  const { item, span } = renamable(question);
  if (/^\s*$|\p{Cc}/u.test(name)) throw refusal("An id cannot be empty, or hold a line break. Choose another.");
  workspace.findProjects();
  const projects = workspace.projectsOf(item.path).filter((project) => identify(item.path, project.names()).item);
  const analyses = await Promise.all(projects.map((project) => compiled(project, item)));
  const errors = analyses.flatMap(({ diagnostics }) => diagnostics.filter(isError));
  if (errors[0]) throw refusal(`A mistake could hide a use of the step. Correct it first: ${placed(errors[0])}`);
  const first = analyses[0]?.project;
  if (!first) throw refusal(`No project has the flow "${item.name}".`);

  const renamed = renamedAt(first, item, workspace.files.at(item.path).text, span);
  const words = [renamed.id.text, name];
  const plan = new Plan(workspace.files, renamed.id.text, name);
  plan.replace(item.path, { span: renamed.id.span, text: renamed.id.text, offset: 0 });
  const states = projects.map((project, index) => {
    const before = stateOf(project, analyses[index] as Analysis, renamed, renamed.id.text, words);
    refuseComparedAddresses(before, words);
    plan.follow(before.uses, before.mentions, (place) => project.pathOf(place, before.analysis.sources));
    return { project, before };
  });

  const files = plan.files();
  const changes = new Map(files.map(({ file, edits }) => [file.path, applyEdits(file.text, edits)]));
  for (const { project, before } of states) {
    const analysis = await compiled(project, item, changes);
    const error = analysis.diagnostics.find(isError);
    if (error) throw refusal(`With that name there would be a mistake: ${placed(error)}`);
    const after = stateOf(project, analysis, renamed, name, words, changes);
    const changed = differenceOf(before, after);
    if (changed)
      throw refusal(
        `The name "${name}" would change the meaning of ${changed}. Choose another, or rename the step by hand.`,
      );
  }
  return { files, inPack: item.sourceRoot.origin === "pack" };
}

/** A pack's other flows may share a prompt file with this one, whether or not the project uses them. */
function compiled(project: EditedProject, item: Item, changes?: Changes): Promise<Analysis> {
  const siblings = project
    .names()
    .items("flow")
    .filter(({ path }) => dirname(path) === dirname(item.path));
  const sharing = siblings.filter(({ path }) => /\bfile["']?:/.test(project.files.at(path).text));
  return analyse(project.root, including([item, ...sharing]), project.sources(changes));
}

function placed({ file, line, message, hint }: Diagnostic): string {
  return `${file}:${line}: ${message} ${hint ?? ""}`.trim();
}

function stateOf(
  project: EditedProject,
  analysis: Analysis,
  renamed: Renamed,
  id: string,
  words: string[],
  changes?: Changes,
): State {
  const model = analysis.project;
  const flow = model?.flows.get(renamed.flow);
  if (!model || !flow) throw refusal(`The flow "${renamed.flow}" cannot be read. Run \`opc check\` to see why.`);
  const uses = usesOf(model, flow, stepsIn(model, renamed));
  return { analysis, model, uses, mentions: mentionsOf(project, renamed, id, words, changes) };
}

function differenceOf(before: State, after: State): string | undefined {
  const [was, is] = [meaningOf(before.model, before.uses), meaningOf(after.model, after.uses)];
  const part = [...was.keys(), ...is.keys()].find((label) => was.get(label) !== is.get(label));
  return part ?? (before.mentions.length === after.mentions.length ? undefined : "an address in a scenario");
}

/** A finding's `address`, and an extension's `step.address`, are text that anything may be compared with. */
function refuseComparedAddresses({ model, uses }: State, words: string[]): void {
  const extensions = model.extensions.map(({ span, context, checks }) => ({
    file: span.file,
    commands: [context, ...allChecks(model, checks).map((check) => (check.kind === "run" ? check.command : undefined))],
  }));
  for (const expression of uses.expressions.filter(({ source }) => /\baddress\b/.test(source))) {
    const { file, line } = expression.span;
    const source = withoutReads(expression, uses);
    const texts = [
      ...(source.match(/'[^']*'|"[^"]*"|`[^`]*`|\/.+\//g) ?? []),
      ...(/\bvars\b/.test(source) ? [JSON.stringify(Object.values(model.settings.vars))] : []),
      ...(extensions.find((each) => each.file === file)?.commands.map((command) => command?.text ?? "") ?? []),
    ];
    if (texts.some((text) => words.some((word) => text.includes(word)))) {
      throw refusal(`${file}:${line} reads an address, and may compare it with this name. Rename the step by hand.`);
    }
  }
}
