/**
 * Rewrites a command so that no pipe, `&&` or `;` hides a failure. The runtime runs the result, and the compiler
 * warns of the doubts. Text is only ever inserted, so quoting, here-documents and line numbers stay as they are.
 */
import { type AndOr, type Command, type Pipeline, parse, type Statement, type WordPart } from "unbash";
import { LIST_FUNCTIONS, PIPE_FUNCTIONS, SEQUENCE_FUNCTIONS, TEST_FUNCTIONS } from "./functions.ts";
import {
  bodiesOf,
  codeForNothingFound,
  isBranch,
  isChecker,
  isCondition,
  isHousekeeping,
  isNegated,
  isSilenced,
  isUtility,
  onlyPrints,
  type ShellNode,
  stopsEarly,
  wordsOf,
} from "./programs.ts";

/** A part of a command whose failure cannot be told from something that its author meant. */
export interface Doubt {
  kind: "cut-off" | "searched" | "silenced" | "fallback" | "sequence" | "nested" | "unreadable";
  text: string;
}

export interface StrictCommand {
  script: string;
  doubts: Doubt[];
}

export function strictCommand(command: string): StrictCommand {
  const { commands, errors } = parse(command);
  const rewriter = new Rewriter(command);
  if (errors?.length || !rewriter.hasDescriptors) {
    return { script: command, doubts: /\||&&/.test(command) ? [{ kind: "unreadable", text: command }] : [] };
  }
  rewriter.shell(commands, { asked: false, final: true });
  return { script: rewriter.script(), doubts: rewriter.doubts };
}

interface Position {
  /** Its exit code may choose a branch, as after `if` or `!`, where a failure could lead to a pass. */
  asked: boolean;
  /** Nothing runs after it, so its exit code is the command's. */
  final: boolean;
  /** Something else sees to its failure: a `||`, a look at `$?`, or whoever calls the function that it is in. */
  handled?: boolean;
}

/** An `exit` that may end well, or an `exec`, after which nothing can give a failure that was remembered. */
const LEAVES_EARLY = /(?:^|[;&|{(]|\b(?:then|else|do)\b)\s*(?:exec\s+[^\s\d<>]|exit(?: 0)?\s*(?:$|[;})]))/;

type Range = { pos: number; end: number };

class Rewriter {
  readonly doubts: Doubt[] = [];
  readonly #source: string;
  /** In source order where they share an offset. */
  readonly #insertions: { at: number; text: string }[] = [];
  readonly #functions = new Set<string>();
  /** File descriptors that the command does not use itself. */
  readonly #free: number[];
  readonly #stopsAtFailure: boolean;
  /** Whether a failure is remembered in the shell or subshell that is being read. */
  #remembers = false;

  constructor(source: string) {
    this.#source = source;
    this.#free = [9, 8, 7, 6, 5, 4, 3].filter((fd) => !new RegExp(`\\b${fd}[<>]|(?:[<>]&|/fd/)${fd}\\b`).test(source));
    this.#stopsAtFailure = source.trim().includes("\n") || /\bset -[a-z]*e/.test(source);
  }

  get hasDescriptors(): boolean {
    return this.#free.length >= 2;
  }

  script(): string {
    let script = [...this.#functions].join("");
    let copied = 0;
    for (const { at, text } of this.#insertions.toSorted((a, b) => a.at - b.at)) {
      script += this.#source.slice(copied, at) + text;
      copied = at;
    }
    return script + this.#source.slice(copied);
  }

  /** The statements of the whole command, or of a subshell. */
  shell(list: readonly Statement[], position: Position): void {
    const last = list.at(-1);
    this.#inOwnShell(last && !last.background ? last.command.end : undefined, () => this.statements(list, position));
  }

  /** Variables do not leave a subshell, so each gives at its own `end` the failure that it has remembered. */
  #inOwnShell(end: number | undefined, read: () => void): void {
    const outer = this.#remembers;
    this.#remembers = false;
    read();
    if (this.#remembers && end === undefined) this.doubts.push({ kind: "sequence", text: this.#source });
    else if (this.#remembers && end !== undefined) this.#insert(end, "; _opc_end");
    this.#remembers = outer;
  }

  statements(list: readonly Statement[], position: Position): void {
    for (const [index, { command, background }] of list.entries()) {
      if (background) continue;
      const next = list[index + 1];
      const final = position.final && !next;
      const codeIsRead = next !== undefined && /\$\?|^(?:true|:|exit(?: 0)?)$/.test(this.#text(next));
      const mustStop = !final && !codeIsRead && !position.asked;
      const here = { ...position, final, handled: position.handled || codeIsRead };
      const goesOn = mustStop && !this.#stopsAtFailure && !/\bset \+e\b/.test(this.#source);
      const isHidden = goesOn && isUnhandledChecker(command);
      const remembers = isHidden && !here.handled;
      // Another program may be expected to fail. But where only `echo` follows, nothing could fail the command.
      const isLastWork = goesOn && position.final && list.slice(index + 1).every((rest) => onlyPrints(rest.command));
      const isUnknown = isLastWork && command.type === "Command" && !isHidden && !isHousekeeping(command);
      if (isUnknown || (isHidden && (here.handled || LEAVES_EARLY.test(this.#source))))
        this.#doubt("sequence", command);

      if (command.type === "AndOr") this.#andOr(command, here, mustStop && this.#stopsAtFailure, remembers);
      else if (remembers) this.#remember(command, here);
      else this.#node(command, here);
    }
  }

  #remember(node: ShellNode, position: Position): void {
    this.#insert(node.pos, "{ ");
    this.#node(node, position);
    this.#insert(node.end, " || _opc_note; }");
    this.#functions.add(SEQUENCE_FUNCTIONS);
    this.#remembers = true;
  }

  #node(node: ShellNode, position: Position): void {
    if (node.type === "Pipeline") this.#pipeline(node, position);
    else if (node.type === "Command") this.#simple(node, position);
    else if (isTest(node)) this.#test(node, position);
    else if (node.type === "Redirected" && isTest(node.command)) this.#test(node, position);
    else if (node.type === "Redirected") this.#node(node.command, position);
    else if (node.type === "Function" && node.body.type !== "CompoundList") this.#function(node.body);
    else this.#compound(node, position);
  }

  #test(node: ShellNode, { asked }: Position): void {
    if (asked || !this.#stopsAtFailure) return;
    this.#insert(node.pos, "{ ");
    this.#insert(node.end, " || _opc_false; }");
    this.#functions.add(TEST_FUNCTIONS);
  }

  /** Whoever calls it may use its exit code, which is that of its last statement, as a condition. */
  #function(body: ShellNode): void {
    for (const list of bodiesOf(body)) {
      const last = list.at(-1)?.command;
      this.statements(list, { asked: last !== undefined && isCondition(last), final: true, handled: true });
    }
  }

  #compound(node: ShellNode, position: Position): void {
    const branches = node.type === "If" ? [node, ...node.elif] : node.type === "While" ? [node] : [];
    for (const { clause } of branches) this.statements(clause.commands, { asked: true, final: true });
    const repeats = node.type === "For" || node.type === "While";
    for (const body of bodiesOf(node)) {
      if (node.type === "Subshell") this.shell(body, position);
      else this.statements(body, { ...position, final: position.final && !repeats });
    }
  }

  #simple(node: Command, { asked }: Position): void {
    // Only an assignment that stands alone exits as its `$(…)` did.
    for (const part of node.name ? [] : node.prefix) {
      if (part.type === "Assignment" && part.value.type === "Word") this.#substitutions(part.value.parts ?? [], asked);
    }
    const [name = "", flags = "", inner = ""] = wordsOf(node);
    const isShell = /^(?:ba|da|z|k)?sh$/.test(name) && /^-[a-z]*c$/.test(flags);
    if (
      isShell &&
      inner.includes("|") &&
      !this.#text(node).includes("pipefail") &&
      strictCommand(inner).script !== inner
    ) {
      this.#doubt("nested", node);
    }
  }

  #substitutions(parts: readonly WordPart[], asked: boolean): void {
    for (const part of parts) {
      if (part.type === "DoubleQuoted") this.#substitutions(part.parts, asked);
      if (part.type !== "CommandExpansion" || !part.script) continue;
      // With `source`, the offsets are those of a decoded copy.
      if (part.script.source === undefined && !part.script.errors?.length) {
        this.shell(part.script.commands, { asked, final: true });
      } else if (part.text.includes("|")) this.#doubt("unreadable", part);
    }
  }

  #andOr(list: AndOr, position: Position, mustStop: boolean, remembers: boolean): void {
    const { commands, operators } = list;
    const last = commands.at(-1) ?? list;
    // What fails before the last `||` has been handled.
    const unhandled = commands.slice(operators.lastIndexOf("||") + 1, -1).filter((node) => !isCondition(node));
    const watched = new Set(mustStop && !isBranch(last) ? unhandled : []);
    const exitsWell = /\bexit(?: 0)?[\s;}]*$/.test(this.#text(last));
    if (mustStop && exitsWell && isBranch(last) && unhandled.some(isChecker)) this.#doubt("fallback", list);

    for (const [index, node] of commands.entries()) {
      const isWatched = watched.has(node);
      if (isWatched && isSilenced(node) && !isChecker(node)) this.#doubt("silenced", node);
      if (isWatched) this.#insert(node.pos, "{ ");
      const asked = position.asked || operators[index] === "&&";
      const handled = position.handled || operators.includes("||", index);
      const here = { asked, handled, final: position.final || node !== last || remembers };
      if (remembers && !isCondition(node)) this.#remember(node, here);
      else this.#node(node, here);
      if (isWatched) this.#insert(node.end, " || _opc_fail; }");
    }
    if (watched.size === 0) return;
    this.#insert(list.end, "; _opc_stop; _opc_again && :");
    this.#functions.add(LIST_FUNCTIONS);
  }

  #pipeline(pipeline: Pipeline, position: Position): void {
    const stages = pipeline.commands;
    const writers = stages.slice(0, -1);
    const asked = position.asked || isNegated(pipeline);
    // In `! tool | grep -q ERROR`, counting the tool's failure would turn a match into a pass.
    const isQuestion = asked && stages.slice(-1).every(isCondition);
    if (isQuestion && !writers.every(isUtility)) this.#doubt("searched", pipeline);
    if (isQuestion || writers.every(onlyPrints)) {
      for (const stage of stages) this.#node(stage, { asked, final: true, handled: true });
      return;
    }

    const [output, reports] = this.#free;
    const timed = pipeline.prefixes.at(-1)?.type === "Time" ? pipeline.prefixes.at(-1) : undefined;
    const firstChecker = stages.findIndex(isChecker);
    const firstUnknown = stages.findIndex((stage) => !isUtility(stage));
    for (const [index, stage] of stages.entries()) {
      const isLast = index === stages.length - 1;
      // A checker is read to its end, so that it is never cut off and its exit code is its own.
      const drains = firstChecker >= 0 && firstChecker < index;
      // Other programs answer a closed pipe with the same exit code as any error.
      const mayCutOff = !drains && firstUnknown >= 0 && firstUnknown < index && stopsEarly(stage);
      if (mayCutOff) this.#doubt("cut-off", pipeline);

      const start = index === 0 ? (timed ?? stage).pos : stage.pos;
      if (index === 0) this.#insert(start, "{ { _opc_pause; ");
      this.#insert(start, "{ (_opc_resume && :; ");
      this.#inOwnShell(stage.end, () => this.#node(stage, { asked: asked && isLast, final: true }));
      const ending = [
        `)${isLast ? ` >&${output}` : ""} ${reports}>&- ${output}>&-`,
        ...(isLast ? [] : [`_opc_writer ${codeForNothingFound(stage)}`]),
        `${mayCutOff ? "_opc_reader" : "_opc_report"} ${index + 1} >&${reports}`,
        ...(drains ? ["cat >/dev/null"] : []),
      ];
      this.#insert(stage.end, `${ending.join("; ")}; }`);
    }
    this.#insert(pipeline.end, `; } ${reports}>&1 | _opc_result ${stages.length}; } ${output}>&1`);
    this.#functions.add(PIPE_FUNCTIONS);
  }

  #insert(at: number, text: string): void {
    this.#insertions.push({ at, text });
  }

  #text({ pos, end }: Range): string {
    return this.#source.slice(pos, end);
  }

  #doubt(kind: Doubt["kind"], range: Range): void {
    this.doubts.push({ kind, text: this.#text(range) });
  }
}

function isUnhandledChecker(node: ShellNode): boolean {
  if (node.type === "AndOr") return !node.operators.includes("||") && !node.commands.some(isBranch) && isChecker(node);
  return ["Command", "Pipeline", "Subshell"].includes(node.type) && isChecker(node);
}

/** `[[ ]]` or `(( ))`. */
function isTest({ type }: ShellNode): boolean {
  return type === "TestCommand" || type === "ArithmeticCommand";
}
