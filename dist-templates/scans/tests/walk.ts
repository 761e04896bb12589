/** Follows a test file as its runner would, to learn which assertions each test reaches, and with which values. */
import { lineFinder } from "../reading/text.ts";
import {
  argumentsOf,
  calledName,
  contentOf,
  make,
  NOTHING,
  type Node,
  part,
  pathOf,
  someNode,
  valueFor,
} from "../syntax/tree.ts";
import { isCheckingName, isFailure, isThrow, passesOn, readAssertion, readHelperCall } from "./assertion-calls.ts";
import { type Claim, claimsOf, describe, throwing } from "./claims.ts";
import { markForced, markStubbed, type Stub, stubOf } from "./forced.ts";
import {
  type Assertion,
  type Declaration,
  type Language,
  type Mark,
  STRENGTH,
  type Switch,
  type Table,
  type Test,
} from "./model.ts";
import { functionsIn, isFloating, isHook, operandsOf, recovers, statementsOf } from "./statements.ts";
import { filteredFrom, type Helper, positional, print, resolve, rowsOf, Scope, truthOf } from "./values.ts";

/** What holds where the walk is. */
interface State {
  scope: Scope;
  /** Gets the assertions. */
  unit: Test;
  inTest: boolean;
  /** The marks of the test, or of the innermost group, and those of the groups around it. */
  marks: Mark[][];
  owner?: Node;
  conditions: number;
  defect?: Assertion["defect"];
  repeated?: boolean;
  /** In a function that other code calls, if it does. */
  inCallback?: boolean;
  /** In a function that nothing in the change calls. */
  isUncalled?: boolean;
  /** The helpers being followed, and the call that led to the first. */
  calls: Node[];
  call?: Node;
  /** The call that led into another file, which has other offsets. */
  caller?: Node;
}

/** How a statement keeps those after it from running. */
interface Exit {
  sure: boolean;
  /** "return", "break" or "continue". */
  by: string;
}

/** Past this many nodes for each character of a file, tables are not unrolled and helpers are not followed. */
const STEPS_PER_CHARACTER = 10;
const MIN_STEPS = 50_000;
const MAX_CALL_DEPTH = 5;
const MAX_STUBS = 50;

const ITERATES = /^(?:forEach|for_each|each|each_pair|each_with_index|map)$/;
const RUNS_LATER = /^(?:setTimeout|setInterval|setImmediate|spawn)$/;
const SWALLOWS = /^(?:suppress|catch_unwind|allSettled)$/;
const ENDS_PROCESS = /^(?:process\.exit|os\.Exit|sys\.exit|os\._exit|System\.exit|(?:std\.)?process\.exit|exit!?)$/;

export class Walk {
  readonly tests = new Map<Node, Test>();
  readonly helpers: Test[] = [];
  readonly looseMarks: Mark[] = [];
  readonly scope = new Scope();
  readonly #language: Language;
  readonly #text: string;
  readonly #root: Node;
  readonly #lineAt: (offset: number) => number;
  readonly #inherited = new Map<Test, Mark[][]>();
  readonly #marks = new Map<Node, Mark>();
  readonly #defined = new Map<Node, { name: string; at: State }>();
  /** The functions of the other changed files, and those of any file that a test has called. */
  readonly #shared: Scope;
  readonly #called: Set<Node>;
  #steps: number;

  constructor(language: Language, text: string, root: Node, shared: Scope, called: Set<Node>) {
    this.#language = language;
    this.#text = text;
    this.#root = root;
    this.#lineAt = lineFinder(text);
    this.#shared = shared;
    this.#called = called;
    this.#steps = MIN_STEPS + STEPS_PER_CHARACTER * text.length;
  }

  /** Offers the file's functions to the other files. */
  share(node = this.#root): void {
    for (const [name, code] of functionsIn(node)) {
      if (!this.#language.declaration(code)) this.#shared.define(name, { code, scope: this.scope });
    }
    for (const statement of statementsOf(node)) if (statement.kind === "class") this.share(part(statement, 1));
  }

  findTests(): void {
    const unit = this.#unit("", this.#root);
    this.helpers.push(unit);
    const at: State = { scope: this.scope, unit, inTest: false, marks: [[]], conditions: 0, calls: [] };
    for (const found of this.#language.fileSwitches?.(this.#root, this.#text) ?? []) this.#mark(found, at);
    this.#body(this.#root, at);
  }

  /** After `findTests` of every file. What no test called may still be called from a file that has not changed. */
  findHelpers(): void {
    for (const [code, { name, at }] of this.#defined) {
      if (this.#called.has(code)) continue;
      const unit = this.#unit(name, code);
      this.helpers.push(unit);
      // Only a hook's skip reaches the tests around it.
      const runsForAll =
        isHook(name) || code.annotations?.some((decorator) => valueFor(argumentsOf(decorator), "autouse"));
      const marks = runsForAll ? at.marks : [...at.marks, []];
      this.#enter({ code, scope: at.scope }, undefined, { ...at, unit, marks, isUncalled: true });
    }
    for (const [test, levels] of this.#inherited) test.marks = [...new Set(levels.flat())];
  }

  #unit(name: string, { start, end }: Node): Test {
    return { name, line: this.#lineAt(start), body: this.#text.slice(start, end), assertions: [], marks: [] };
  }

  /** The body of a file, a class or a function, whose functions can be called from anywhere in it. */
  #body(body: Node, at: State): Exit | undefined {
    for (const [name, code] of functionsIn(body)) {
      at.scope.define(name, { code, scope: at.scope });
      const isHelper = !at.inTest && !this.#language.declaration(code, at.owner);
      if (isHelper && at.calls.length === 0) this.#defined.set(code, { name, at });
    }
    return this.#visit(body, at);
  }

  #visit(node: Node, at: State): Exit | undefined {
    this.#steps--;
    const declaration = this.#declarationOf(node, at);
    if (declaration) return this.#declared(node, declaration, at);
    const found = this.#language.switchOf(node);
    if (found) this.#mark(found, at);
    switch (node.kind) {
      case "block":
        return this.#block(node, at);
      case "if":
        return this.#branch(node, at);
      case "each":
        this.#visit(part(node, 1), at);
        return this.#loop(part(node, 1), at, (row, inner) => {
          inner.scope.bind(part(node, 0), row);
          return this.#visit(part(node, 2), inner);
        });
      case "while": {
        this.#visit(part(node, 0), at);
        const never = truthOf(part(node, 0)) === false;
        this.#visit(part(node, 1), never ? unreachable(at) : { ...at, repeated: true });
        return undefined;
      }
      case "try":
        return this.#attempt(node, at);
      case "exit":
        this.#visitAll(node.parts, at);
        return { sure: true, by: node.text };
      case "assign":
        return this.#assign(node, at);
      case "class":
        return void this.#body(part(node, 1), {
          ...at,
          scope: new Scope(at.scope),
          owner: node,
          inCallback: at.inTest,
        });
      case "function":
        return this.#definition(node, at);
      case "name":
        return this.#reference(node, at);
      case "call":
      case "member":
      case "operator":
        return this.#expression(node, at);
      default:
        return this.#visitAll(node.parts, at);
    }
  }

  #declarationOf(node: Node, at: State): Declaration | undefined {
    // No runner finds a test function inside another.
    if (at.inTest && node.kind === "function") return undefined;
    // `const maybe = it.skip`
    const alias = node.kind === "call" && part(node, 0).kind === "name" ? resolve(part(node, 0), at.scope) : undefined;
    const aliased = alias?.parts.length
      ? this.#language.declaration({ ...node, parts: [alias, ...argumentsOf(node)] })
      : undefined;
    return aliased ?? this.#language.declaration(node, at.owner);
  }

  #visitAll(nodes: Node[], at: State): undefined {
    for (const node of nodes) this.#visit(node, at);
  }

  #block(block: Node, state: State): Exit | undefined {
    let at = state;
    let exit: Exit | undefined;
    const stubs: Stub[] = [];
    for (const [index, statement] of block.parts.entries()) {
      const previous = block.parts[index - 1];
      const first = at.unit.assertions.length;
      const left = this.#visit(statement, isFloating(statement) ? conditional(at) : at);
      if (previous?.kind === "assign") markForced(previous, at.unit.assertions.slice(first), at.scope);
      if (stubs.length > 0) markStubbed(stubs, at.unit.assertions.slice(first));
      const stub = stubs.length < MAX_STUBS && stubOf(statement, at.scope);
      if (stub) stubs.push(stub);
      if (recovers(statement)) at = swallowed(at);
      if (!left || exit?.sure) continue;
      exit = left;
      at = left.sure ? unreachable(at) : conditional(at);
    }
    return exit;
  }

  #definition(code: Node, at: State): undefined {
    // A function with a name runs when it is called, unless a decorator or a class hands it to other code.
    const isHandedOn = at.inTest && (at.inCallback || code.annotations?.length);
    if (code.text === "" || isHandedOn) this.#enter({ code, scope: at.scope }, undefined, { ...at, inCallback: true });
    else at.scope.define(code.text, { code, scope: at.scope });
  }

  #reference({ text }: Node, at: State): undefined {
    const helper = at.scope.owner(text)?.values.get(text) ? undefined : at.scope.helpers(text)?.at(-1);
    if (helper && this.#mayFollow(helper, at)) this.#follow(helper, undefined, { ...at, inCallback: true });
  }

  #declared(node: Node, { role, name, code, switches, tables = [], throws }: Declaration, outer: State): undefined {
    let at: State = { ...outer, owner: node.kind === "class" ? node : outer.owner };
    if (!outer.inTest)
      at = { ...at, marks: [...outer.marks, []], inTest: role === "test", inCallback: false, call: undefined };
    if (role === "test" && !outer.inTest) {
      // A test that a loop or a helper declares several times is one test.
      const first = code[0] ?? node;
      const unit = this.tests.get(node) ?? this.#unit(name, { ...node, start: part(first, 1).start || first.start });
      unit.line = this.#lineAt(node.annotations?.[0]?.start ?? node.start);
      this.tests.set(node, unit);
      this.#inherited.set(unit, at.marks);
      if (at.isUncalled) at = conditional(at);
      const isReplaced = this.#language.redefines && (at.scope.helpers(node.text)?.at(-1)?.code ?? node) !== node;
      at = isReplaced && node.kind === "function" ? unreachable({ ...at, unit }) : { ...at, unit };
    }
    for (const found of switches) this.#mark(found, at);
    if (throws) {
      this.#record(throws, [throwing([make("name", node, "the test"), ...argumentsOf(throws)], false)], at);
      at = { ...at, defect: at.defect ?? "swallowed" };
    }
    this.#withRows(tables, [], at, (given, inner) => {
      for (const piece of code) {
        if (piece.kind === "function") this.#enter({ code: piece, scope: inner.scope }, given, inner);
        else this.#body(piece, { ...inner, scope: new Scope(inner.scope) });
      }
    });
  }

  /** Runs a test once for each combination of the rows of its tables. */
  #withRows(tables: Table[], given: Node[], at: State, run: (given: Node[] | undefined, at: State) => void): void {
    const [table, ...others] = tables;
    if (!table) {
      run(given.length > 0 ? given : undefined, at);
      return;
    }
    // A table may be what a function of the file returns.
    const provider = table.rows.kind === "name" ? at.scope.helpers(table.rows.text)?.[0] : undefined;
    const rows = provider ? part(part(part(provider.code, 1), -1), 0) : table.rows;
    this.#loop(rows, at, (row, inner) => {
      const isSpread = row?.kind === "list" && table.names?.length !== 1 && part(row, 0).kind !== "pair";
      const values = isSpread ? row.parts : row ? [row] : [];
      const named = values.map((value, index) => {
        const name = table.names?.[index];
        return name ? make("pair", value, "", [make("name", value, name), value]) : value;
      });
      return void this.#withRows(others, [...given, ...named], inner, run);
    });
  }

  /** Runs a loop's body for each row if they are spelled out, and else once with no values. */
  #loop(items: Node, at: State, body: (row: Node | undefined, at: State) => Exit | undefined): Exit | undefined {
    const resolved = resolve(items, at.scope);
    const whole = filteredFrom(resolved);
    const rows = this.#steps > 0 ? rowsOf(whole ?? resolved) : undefined;
    if (!rows || rows.length === 0) return void body(undefined, rows ? unreachable(at) : { ...at, repeated: true });
    let inner = whole ? conditional(at) : at;
    for (const row of rows) {
      if (this.#steps <= 0) return void body(undefined, { ...at, repeated: true });
      const exit = body(row, inner);
      if (exit?.sure && exit.by === "return") return exit;
      if (exit?.sure && exit.by === "break") inner = unreachable(at);
    }
    return undefined;
  }

  #branch(node: Node, at: State): Exit | undefined {
    const written = part(node, 0);
    const branches = [part(node, 1), part(node, 2)];
    this.#visit(written, at);
    const condition = resolve(written, at.scope);
    // `if (got != want) fail()` is an assertion.
    const failing = branches.findIndex((branch) =>
      statementsOf(branch).some(
        (statement) => isFailure(statement) || (isThrow(statement) && !at.inCallback && at.inTest),
      ),
    );
    if (failing !== -1) {
      // A helper may throw for a reason of its own, as when it is set up wrongly.
      const onlyThrows = !statementsOf(branches[failing] ?? NOTHING).some(isFailure);
      const doubtful = onlyThrows && at.call !== undefined && !isCheckingName(calledName(at.call));
      const claims = claimsOf(condition, failing === 1).map((claim) => ({ ...claim, doubtful }));
      this.#record(written, claims, at);
      return this.#visit(branches[1 - failing] ?? NOTHING, at);
    }

    const truth = truthOf(condition);
    const { assertions } = at.unit;
    const first = assertions.length;
    const outcomes = branches.map((branch, index) => {
      const before = assertions.length;
      const isTaken = truth === (index === 0);
      const exit = this.#visit(branch, isTaken ? at : truth === undefined ? conditional(at) : unreachable(at));
      return { exit, checks: assertions.slice(before).some(({ defect }) => !defect) };
    });
    // A branch that checks something and then leaves is another way through the test, and no way round it.
    const taken = truth === undefined ? undefined : outcomes[truth ? 0 : 1];
    if (taken) return taken.checks && written.kind !== "literal" ? undefined : taken.exit;
    // Whichever way it goes, something is checked.
    if (outcomes.every(({ checks }) => checks)) for (const assertion of assertions.slice(first)) assertion.conditions--;
    const exit = outcomes.find((outcome) => outcome.exit && !outcome.checks)?.exit;
    return exit && { ...exit, sure: outcomes.every((outcome) => outcome.exit?.sure) };
  }

  #attempt(node: Node, at: State): Exit | undefined {
    const body = part(node, 0);
    const handlers = part(node, 1).parts;
    const statements = statementsOf(body);
    const last = statements.at(-1) ?? NOTHING;
    if (
      handlers.length > 0 &&
      (isFailure(last) || isThrow(last) || isFailure(part(part(node, 2), 0).parts[0] ?? NOTHING))
    ) {
      // `try { act(); fail(); } catch { ... }` expects an error.
      const acts = statements.filter((statement) => statement !== last);
      this.#visitAll(acts, at);
      const operands = acts.slice(-1).map((act) => resolve(act, at.scope));
      this.#record(last, [{ relation: "throws", strength: STRENGTH.unknown, operands }], at);
      this.#visitAll(handlers, at);
      return undefined;
    }
    const swallows =
      handlers.some((handler) => !passesOn(handler)) || part(node, 2).parts.some(({ kind }) => kind === "exit");
    const exit = this.#visit(body, swallows ? swallowed(at) : at);
    // A handler that only passes the error on asserts nothing more than a test without one.
    this.#visitAll(
      handlers.flatMap(statementsOf).filter((statement) => !isFailure(statement)),
      conditional(at),
    );
    this.#visit(part(node, 2), at);
    return exit;
  }

  #assign(node: Node, at: State): undefined {
    const target = part(node, 0);
    const written = part(node, 1);
    if (target.kind === "name" && written.kind === "function") {
      return void at.scope.define(target.text, { code: written, scope: at.scope });
    }
    this.#visit(written, at);
    // What is stored in a field changes the object.
    let holder = target;
    while (holder.kind === "member" || holder.kind === "operator") holder = part(holder, 0);
    const owner = holder.kind === "name" && node.text !== "declare" ? at.scope.owner(holder.text) : undefined;
    if (holder !== target) return owner?.values.get(holder.text)?.kind === "list" ? void owner.bind(holder) : undefined;
    if (owner && owner !== at.scope) owner.bind(target);
    // An empty list is there to be filled.
    const isOpen = written === NOTHING || (written.kind === "list" && written.parts.length === 0);
    const isUnsure = node.text === "update" || (owner === at.scope && (at.conditions > 0 || at.repeated));
    at.scope.bind(target, isOpen || isUnsure ? undefined : resolve(written, at.scope));
  }

  #expression(node: Node, at: State): Exit | undefined {
    if (node.kind === "operator" && (node.text === "&&" || node.text === "||")) {
      const truth = truthOf(resolve(part(node, 0), at.scope));
      const isReached = truth === (node.text === "&&");
      this.#visit(part(node, 0), at);
      return void this.#visit(part(node, 1), isReached ? at : truth === undefined ? conditional(at) : unreachable(at));
    }
    if (node.kind === "operator" && node.text === "go") return this.#visitAll(node.parts, conditional(at));

    const value = (operand: Node): Node => resolve(operand, at.scope);
    const own = this.#helperFor(node, at.scope, at, true);
    // A file can declare an `expect` of its own that checks nothing.
    const [ownExpect] = (pathOf(node).startsWith("expect.") && at.scope.helpers("expect")) || [];
    const isFake =
      ownExpect &&
      !someNode(
        ownExpect.code,
        (inner) => isThrow(inner) || (/expect|assert/i.test(inner.text) && inner !== ownExpect.code),
      );
    const claims = own || isFake ? undefined : readAssertion(node, value);
    if (node.kind === "call" && isFailure(node) && !own) {
      this.#record(node, [{ relation: "fails", strength: STRENGTH.unknown, operands: [] }], at);
      return undefined;
    }
    const isUnknown = !claims || claims.some(({ opaque }) => opaque);
    const helper =
      own ?? (isUnknown ? (this.#helperFor(node, at.scope, at) ?? this.#helperFor(node, this.#shared, at)) : undefined);
    if (helper) {
      const given = argumentsOf(node);
      this.#visitAll(given, at);
      const isForeign = helper.scope !== this.scope && this.#shared.helpers(calledName(node))?.includes(helper);
      return this.#follow(helper, given.map(value), {
        ...at,
        call: at.call ?? node,
        caller: at.caller ?? (isForeign ? node : undefined),
      });
    }
    if (claims) {
      this.#record(node, claims, at);
      const catches = claims.some(({ relation }) => relation === "throws");
      return this.#visitAll(node.kind === "operator" ? [] : operandsOf(node), catches ? swallowed(at) : at);
    }
    return node.kind === "call" ? this.#call(node, at) : this.#visitAll(node.parts, at);
  }

  /** A call that is neither an assertion nor to a known helper. */
  #call(node: Node, at: State): Exit | undefined {
    const callee = part(node, 0);
    const given = argumentsOf(node);
    const last = given.at(-1) ?? NOTHING;
    if (callee.kind === "function") return this.#enter({ code: callee, scope: at.scope }, undefined, at);
    if (callee.kind === "member" && ITERATES.test(callee.text) && last.kind === "function") {
      this.#visit(part(callee, 0), at);
      const spreads =
        callee.text.startsWith("each") && !callee.text.endsWith("index") && part(last, 0).parts.length > 1;
      return this.#loop(part(callee, 0), at, (row, inner) =>
        this.#enter(
          { code: last, scope: at.scope },
          row && (spreads && row.kind === "list" ? row.parts : [row]),
          inner,
        ),
      );
    }
    const claims = readHelperCall(node, (operand) => resolve(operand, at.scope));
    if (claims) this.#record(node, claims, at);
    const drops = callee.kind === "member" && callee.text === "catch" && last.kind === "function" && !passesOn(last);
    if (callee.kind !== "name") this.#visitAll(callee.parts, drops ? swallowed(at) : at);
    if (SWALLOWS.test(callee.text)) this.#visitAll(given, swallowed(at));
    else this.#visitAll(given, RUNS_LATER.test(callee.text) || drops ? conditional(at) : at);
    return ENDS_PROCESS.test(pathOf(node)) && !at.inCallback ? { sure: true, by: "return" } : undefined;
  }

  /** With `ownOnly`, a method counts only if it is called on the test's own object. */
  #helperFor(node: Node, scope: Scope, at: State, ownOnly = false): Helper | undefined {
    const callee = part(node, 0);
    if (node.kind !== "call" || (callee.kind !== "name" && callee.kind !== "member")) return undefined;
    const receiver = callee.kind === "member" ? part(callee, 0).text : "self";
    // A method of another object is more likely the code under test, which a stand-in in the file may share a name with.
    const mayBeHelper = isCheckingName(callee.text) || /^(?:[A-Z]|s$|suite$)|[hH]elper|[uU]til/.test(receiver);
    if (!/^(?:self|this|cls)$/.test(receiver) && (ownOnly || !mayBeHelper)) return undefined;
    const candidates = scope.helpers(callee.text)?.filter((helper) => this.#mayFollow(helper, at));
    const fitting = candidates?.findLast(({ code }) => part(code, 0).parts.length === node.parts.length - 1);
    return fitting ?? candidates?.at(-1);
  }

  #mayFollow({ code }: Helper, { calls }: State): boolean {
    return this.#steps > 0 && calls.length < MAX_CALL_DEPTH && !calls.includes(code);
  }

  #follow(helper: Helper, given: Node[] | undefined, at: State): undefined {
    this.#called.add(helper.code);
    this.#enter(helper, given, { ...at, calls: [...at.calls, helper.code] });
  }

  /** Runs a function with resolved arguments, or with none that are known. */
  #enter({ code, scope: outer }: Helper, given: Node[] | undefined, at: State): undefined {
    const scope = new Scope(outer);
    const inOrder = positional(given ?? []);
    const parameters = part(code, 0).parts.filter(({ text }) => text !== "self" && text !== "cls");
    for (const [index, parameter] of parameters.entries()) {
      const hasDefault = parameter.kind === "assign";
      const name = contentOf(hasDefault ? part(parameter, 0) : parameter);
      const value = given && (valueFor(given, name) ?? inOrder[index] ?? (hasDefault ? part(parameter, 1) : undefined));
      scope.bind(parameter, value);
    }
    this.#body(part(code, 1), { ...at, scope });
  }

  #mark({ text, node, when }: Switch, at: State): void {
    const condition = when && resolve(when, at.scope);
    const truth = condition ? truthOf(condition) : true;
    if (truth === false || at.defect === "unreachable") return;
    const place = at.caller ?? node;
    const mark = this.#marks.get(node) ?? { text, line: this.#lineAt(place.start) };
    if (condition && truth === undefined) mark.condition = print(condition).text;
    else if (at.conditions > 0 || at.repeated) mark.condition = "";
    if (!at.inTest && !this.#marks.has(node)) this.looseMarks.push(mark);
    this.#marks.set(node, mark);
    at.marks.at(-1)?.push(mark);
  }

  #record(node: Node, claims: Claim[], { unit, call, caller = node, conditions, defect, repeated }: State): void {
    const textOf = ({ start, end }: Node): string => this.#text.slice(start, Math.min(end, start + 300));
    const place = { source: textOf(caller), call: call && textOf(call), line: this.#lineAt(caller.start) };
    for (const claim of claims) {
      const described = describe(claim);
      unit.assertions.push({ ...described, ...place, defect: defect ?? described.defect, conditions, repeated });
    }
  }
}

const conditional = (at: State): State => ({ ...at, conditions: at.conditions + 1 });
const unreachable = (at: State): State => ({ ...at, defect: "unreachable" });
const swallowed = (at: State): State => ({ ...at, defect: at.defect ?? "swallowed" });
