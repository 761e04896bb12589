/** Turns a shell line into the simple commands that it would run. */
import {
  type Assignment,
  type Command,
  forEachChild,
  type ParsedScript,
  type Pipeline,
  parse,
  type Redirection,
  type SyntaxNode,
} from "unbash";
import { type Act, type Content, type Directories, type Touch, UNKNOWN } from "../act.ts";
import { actsOfPatch } from "../patch.ts";
import { resolvePath } from "../paths.ts";
import { type Invocation, readInvocation, upTo, valuesOf } from "./arguments.ts";
import { filesTouchedBy, foundPaths } from "./file-commands.ts";
import { isCmdlet, translateCmdlet, translateSyntax } from "./powershell.ts";
import { assign, changeFolder, copyScope, expandArgument, expandParts, expandWord, type ShellState } from "./words.ts";
import { type Input, wrappedBy } from "./wrappers.ts";

/** How many wrappers and inner shells are followed. What lies deeper counts as a line that cannot be parsed. */
const MAX_DEPTH = 16;

interface Walk {
  acts: Act[];
  source: string;
  scope: ShellState;
  depth: number;
  guessed: boolean;
  powerShell: boolean;
  /** The pipeline that the walk is in. */
  content?: Content;
}

export function actsOfLine(line: string, dirs: Directories, powerShell = false): Act[] {
  const scope: ShellState = { dirs, folder: dirs.folder, previousFolder: UNKNOWN, variables: new Map() };
  const acts: Act[] = [];
  walkLine(line, { acts, source: line, scope, depth: 0, guessed: false, powerShell });
  return acts;
}

function walkLine(line: string, walk: Walk): void {
  const source = (walk.powerShell ? translateSyntax(line) : line).replaceAll("\r\n", "\n");
  walkScript(parse(source), { ...walk, source });
}

function walkScript(script: ParsedScript, outer: Walk): void {
  const broken = (script.errors?.length ?? 0) > 0;
  const walk = { ...outer, source: script.source ?? outer.source, guessed: outer.guessed || broken };
  if (broken && !outer.guessed) giveUp(walk.source.slice(script.pos), walk);
  for (const statement of script.commands) visit(statement, walk);
}

function giveUp(text: string, { acts, scope }: Walk): void {
  acts.push({ words: [], folder: scope.folder, touches: [], content: { text }, guessed: true, unparsed: true });
}

function visit(node: SyntaxNode, walk: Walk): void {
  switch (node.type) {
    case "Script":
      walkScript(node, inSubshell(walk));
      break;
    case "Subshell":
      visit(node.body, inSubshell(walk));
      break;
    case "Pipeline":
      walkPipeline(node, walk);
      break;
    case "Command":
      walkCommand(node, { ...walk, content: contentOf(node, [node], walk) }, {});
      break;
    case "For": {
      const words = node.wordlist ?? [];
      for (const word of words) visit(word, walk);
      const values = words.flatMap((word) => expandArgument(word, walk.scope));
      assign(walk.scope, node.name.value, values.length > 0 ? values : [UNKNOWN]);
      visit(node.body, walk);
      break;
    }
    case "Redirected": {
      const { scope, guessed } = walk;
      const touches = locate(scope.folder, redirectedFiles(node.redirects, scope));
      walk.acts.push({ words: [], folder: scope.folder, touches, content: contentOf(node, [node], walk), guessed });
      forEachChild(node, (child) => visit(child, walk));
      break;
    }
    default:
      forEachChild(node, (child) => visit(child, walk));
  }
}

function inSubshell(walk: Walk): Walk {
  return { ...walk, scope: copyScope(walk.scope) };
}

function walkPipeline(pipeline: Pipeline, outer: Walk): void {
  const content = contentOf(pipeline, pipeline.commands, outer);
  let input: Input = {};
  for (const stage of pipeline.commands) {
    const walk = { ...(pipeline.commands.length > 1 ? inSubshell(outer) : outer), content };
    if (stage.type === "Command") {
      input = walkCommand(stage, walk, input);
    } else {
      visit(stage, walk);
      input = {};
    }
  }
}

/** A here-document's body stands after the line that opens it, so it is not in the node's own text. */
function contentOf(node: SyntaxNode, stages: Pipeline["commands"], walk: Walk): Content {
  const bodies = stages
    .flatMap((stage) => ("redirects" in stage ? stage.redirects : []))
    .flatMap((redirect) => (redirect.type === "HereDoc" ? [redirect.body.text] : []));
  return { text: [walk.source.slice(node.pos, node.end), ...bodies].join("\n"), outer: walk.content };
}

/** Gives what the command prints, where the line shows that. */
function walkCommand(command: Command, walk: Walk, piped: Input): Input {
  const { scope } = walk;
  // Substitutions in its words run first.
  forEachChild(command, (child) => visit(child, walk));
  // Some hosts do not say that their shell is PowerShell, but a cmdlet's name does.
  const isUntranslated = !walk.powerShell && isCmdlet(command.name?.text ?? "");
  const written = wordsOf(isUntranslated ? asShCommand(command, walk) : command, scope);
  const translated = walk.powerShell || isUntranslated ? translateCmdlet(written, piped.paths) : undefined;
  const words = translated ?? written;
  // An assignment in front of a program is for that program alone.
  const assignments = (command.name ? command.args : command.prefix).filter((word) => word.type === "Assignment");
  for (const assignment of assignments) assign(scope, assignment.name, assignedValues(assignment, scope));

  const text = inlineInput(command.redirects, scope);
  const input = text === undefined ? piped : { text };
  const invocation = readInvocation(words);
  // A rule may name the cmdlet itself.
  if (translated && isCmdlet(written[0] ?? "")) run(readInvocation(written), [], input, walk);
  run(invocation, locate(scope.folder, redirectedFiles(command.redirects, scope)), input, walk);

  const { program, operands } = invocation;
  if (program === "echo" || program === "printf")
    return { text: words.slice(operands[0]?.at ?? words.length).join(" ") };
  if (program === "find") return { paths: foundPaths(invocation) };
  if (program === "ls" && translated) return { paths: words.slice(1) };
  return program === "cat" && operands.length === 0 ? input : {};
}

function wordsOf(command: Command, scope: ShellState): string[] {
  return [...(command.name ? [command.name] : []), ...command.args].flatMap((word) =>
    word.type === "Word" ? expandArgument(word, scope) : [word.text],
  );
}

function asShCommand(command: Command, { source }: Walk): Command {
  let found: Command | undefined;
  const search = (node: SyntaxNode): void => {
    if (node.type === "Command") found ??= node;
    else forEachChild(node, search);
  };
  search(parse(translateSyntax(source.slice(command.pos, command.end))));
  return found ?? command;
}

function run(invocation: Invocation, redirected: Touch[], input: Input, walk: Walk): void {
  const { program, words, operands } = invocation;
  const { acts, scope, content, guessed } = walk;
  const moves = program === "git" ? valuesOf(upTo(invocation, operands[0]?.at ?? 0), "-C") : [];
  const folder = moves.reduce(resolvePath, scope.folder);
  const own = locate(folder, filesTouchedBy(invocation));
  // Where a removal's output goes is not among what it removes.
  const apart = redirected.length > 0 && own.some(({ removes }) => removes);
  if (apart) acts.push({ words: [], folder, touches: redirected, content, guessed });
  acts.push({ words, folder, touches: apart ? own : [...redirected, ...own], content, guessed });

  const first = operands[0]?.text;
  if (program === "cd" || program === "pushd") changeFolder(scope, first ?? scope.dirs.home);
  if (program === "popd") changeFolder(scope, "-");
  if (program === "read" || program === "unset") for (const { text } of operands) assign(scope, text, [UNKNOWN]);
  if (program === "apply_patch" || program === "patch" || (program === "git" && first === "apply")) {
    for (const act of actsOfPatch(input.text ?? first ?? "", folder)) acts.push({ ...act, guessed });
  }

  for (const wrapped of wrappedBy(invocation, input)) {
    const sharesScope = ["eval", "builtin", "command"].includes(program);
    const inner = { ...(sharesScope ? walk : inSubshell(walk)), depth: walk.depth + 1 };
    if (wrapped.folder !== undefined) changeFolder(inner.scope, wrapped.folder);
    if (inner.depth > MAX_DEPTH) giveUp("line" in wrapped ? wrapped.line : wrapped.words.join(" "), inner);
    else if ("line" in wrapped)
      walkLine(wrapped.line, { ...inner, powerShell: wrapped.powerShell ?? (program === "eval" && walk.powerShell) });
    else run(readInvocation(wrapped.words), redirected, program === "xargs" ? {} : input, inner);
  }
}

function assignedValues({ value, append }: Assignment, scope: ShellState): string[] {
  return value.type === "Word" && !append ? expandWord(value, scope) : [UNKNOWN];
}

function inlineInput(redirects: readonly Redirection[], scope: ShellState): string | undefined {
  const last = redirects.findLast(({ type }) => type !== "Redirect");
  if (last?.type === "HereDoc") return last.body.parts ? expandParts(last.body.parts, scope)[0] : last.body.text;
  return last?.target && expandWord(last.target, scope)[0];
}

function redirectedFiles(redirects: readonly Redirection[], scope: ShellState): Touch[] {
  return redirects.flatMap((redirect) => {
    if (redirect.type !== "Redirect" || !redirect.target) return [];
    const isDescriptor = redirect.operator.endsWith("&") && /^\d*-?$/.test(redirect.target.value);
    const access = redirect.operator.includes(">") ? "write" : "read";
    return isDescriptor ? [] : expandWord(redirect.target, scope).map((path): Touch => ({ access, path }));
  });
}

/** Resolves paths, and leaves out those that name a stream. */
function locate(folder: string, touches: Touch[]): Touch[] {
  return touches
    .map((touch) => ({ ...touch, path: resolvePath(folder, touch.path) }))
    .filter(({ path }) => !/^\/dev\/(null|tty|zero|u?random|std(in|out|err)|fd\/\d+)$/.test(path));
}
