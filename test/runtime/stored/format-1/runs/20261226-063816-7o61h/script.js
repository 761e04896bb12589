// Built by opc from .opc/flows/ship.yaml. Do not edit: `opc build` writes it anew.
export const meta = { name: "opc-ship", description: "Runs the flow \"ship\".", format: 1 };

function shipFlow() {
  return {
    name: "ship",
    steps: [
      // .opc/flows/ship.yaml:2
      agentStep({
        id: "build",
        role: "coder",
        prompt: () => "Add a flag",
      }),
      // .opc/flows/ship.yaml:3
      checkStep({
        id: "check",
        check: commandCheck({ once: true, command: "exit 1", timeoutMs: 600000 }),
      }),
      // .opc/flows/ship.yaml:4
      checkStep({
        id: "look",
        check: reviewCheck({ role: "reader" }),
      }),
      // .opc/flows/ship.yaml:5
      askStep({
        id: "confirm",
        question: () => "Ship it?",
      }),
      // .opc/flows/ship.yaml:6
      checkStep({
        id: "ship",
        check: commandCheck({ once: true, command: "echo yes > shipped.txt", timeoutMs: 600000 }),
      }),
    ],
    result: ({ steps }) => ({ built: steps.build.summary }),
  };
}

const ROLES = {
  coder: { access: "write", instructions: "Make the change." },
  reader: { access: "read", instructions: "Look for faults." },
};

// ---- opc's engine: the parts that these steps use ----

function agentStep(options) {
  const { role, via, timeoutMs, prompt, output: schema, expect = [] } = options;
  const attempt = async (at) => {
    const outcome = await requestWatched(at, {
      ...stepBrief(at.assignment, schema !== undefined),
      purpose: "step",
      role,
      via,
      timeoutMs,
      fields: schema ? { output: schema } : {},
      objections: ({ output }) => expect.flatMap(({ that, message }) => evaluate(at, that, { output }) ? [] : evaluate(at, message, { output })),
    });
    if ("refusal" in outcome)
      return { ...outcome.refusal, fields: { summary: outcome.refusal.reason } };
    const { summary, output } = outcome.reply;
    return { verdict: "pass", findings: [], summary, fields: { summary, output } };
  };
  const run = async (at) => untilUnblocked({ ...at, assignment: prompt && evaluate(at, prompt) }, attempt);
  return { ...options, kind: "agent", blank: { summary: "" }, run };
}

async function requestAgent(at, request) {
  const { purpose, role, via, timeoutMs, findings } = request;
  const definition = roleOf(at, role);
  const prompt = composePrompt(at, role, definition, request);
  const schema = {
    type: "object",
    properties: { summary: { type: "string", description: "What you did or found, briefly." }, ...request.fields },
    required: ["summary", ...(request.optional ? [] : Object.keys(request.fields))],
    additionalProperties: false,
  };
  const effect = { purpose, role, access: definition.access, schema, findings, via, timeoutMs, phase: at.visit.phase };
  let problems = [];
  let resend = "";
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const answer = (await perform(at, { kind: "agent", ...effect, prompt: prompt + resend }));
    if ("unavailable" in answer)
      return { refusal: { ...blocked(at, answer.unavailable), halts: true } };
    if ("lost" in answer)
      return { refusal: blocked(at, `${role} gave no answer: ${answer.lost}`) };
    if ("reply" in answer && answer.reply.blocked !== undefined) {
      return { refusal: blocked(at, `${role} cannot go on: ${answer.reply.blocked}`) };
    }
    problems = "reply" in answer ? await request.objections(answer.reply) : answer.invalid;
    if ("reply" in answer && problems.length === 0)
      return { reply: answer.reply };
    resend = resendSection("reply" in answer ? JSON.stringify(answer.reply) : answer.raw, problems);
  }
  return { refusal: blocked(at, `${role} gave no valid answer in ${MAX_ATTEMPTS} tries: ${problems.join(" ")}`) };
}

function roleOf(at, name) {
  const role = Object.hasOwn(at.program.roles, name) ? at.program.roles[name] : undefined;
  if (!role)
    throw new Error(`The role "${name}" is not part of this build.`);
  return role;
}

/** The halt that is due if files have changed since `snapshot`, when only `read` roles were at work. */
async function tamperingSince(at, snapshot) {
  const { changed } = await runtime(at, { kind: "edits", snapshot });
  if (changed.length === 0)
    return undefined;
  const reason = `Files changed while a role that may only read was at work: ${someOf(changed)}.`;
  return { ...blocked(at, `${reason} Look at them and undo what should not be there, then retry.`), halts: true };
}

/** Makes a request. A `read` role is shown the change, and is held to reading. */
async function requestWatched(at, request) {
  if (roleOf(at, request.role).access === "write")
    return requestAgent(at, request);
  const change = await runtime(at, { kind: "change", since: at.since, globs: [], patch: true });
  const shown = change.total > 0 ? section("The change so far", describeChange(change)) : [];
  const outcome = await requestAgent(at, { ...request, material: [...request.material, ...shown] });
  const refusal = await tamperingSince(at, change.snapshot);
  return refusal ? { refusal } : outcome;
}

function checkStep(options) {
  const { check, warnings, since, fix = untilUnblocked } = options;
  const judge = orBlocked((at) => judgeStep(at, check, warnings));
  const run = (at) => {
    if (check.kind === "gate")
      at.visit.gate = check.gate().identity?.name;
    return fix({ ...at, since: since ?? at.since }, judge);
  };
  // A command that never started has no exit code.
  const blank = { rounds: 0, ...(check.kind === "run" && { code: -1, stdout: "", stderr: "" }) };
  return { ...options, kind: check.kind, blank, run };
}

/** Asks the world for something. The ticket comes from the address and a count, never from timing. */
function perform(at, request) {
  const main = ["agent", "command", "scan"].includes(request.kind);
  const stem = ticketStem(at.address) + (main ? "" : `=${request.kind}`);
  const number = (at.tickets.get(stem) ?? 0) + 1;
  at.tickets.set(stem, number);
  return at.port.perform({ ticket: `${stem}@${number}`, address: at.address, tree: at.tree, ...request });
}

/** Has the runtime do something, and throws if it could not. */
async function runtime(at, request) {
  const answer = await perform(at, request);
  if ("error" in answer)
    throw new Error(answer.error);
  return answer;
}

function inside(at, id) {
  return { ...at, address: at.address === "" ? id : `${at.address}/${id}` };
}

function evaluate(at, expression, more) {
  const { frame, steps, branch, port, locals } = at;
  const names = { inputs: frame.inputs, state: frame.state, steps, deferred: branch.deferred, run: port.run };
  try {
    return expression({ ...names, ...locals, ...more });
  }
  catch (error) {
    throw new Error(`An expression failed: ${messageOf(error)}`);
  }
}

/** Fills in defaults, and throws where a value breaks a bound that the compiler could not check. */
function conformed(schema, values, name) {
  if (!schema)
    return {};
  const { value, problems } = conform(schema, values, name, "drop");
  if (problems.length > 0)
    throw new Error(problems.join(" "));
  return value;
}

/** Joins the pieces of a text. Lists and objects go in as JSON, and nothing is expanded again. */
function text(...parts) {
  return parts.map((part) => (typeof part === "object" ? JSON.stringify(part) : String(part))).join("");
}

function critical(at, problem) {
  return { severity: "critical", problem, address: at.address };
}

function blocked(at, reason) {
  return { verdict: "blocked", findings: [critical(at, reason)], reason };
}

function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

function notify(at, notice) {
  if (!at.visit.notices.includes(notice))
    at.visit.notices.push(notice);
}

/** "a, b, c and 4 more". */
function someOf(names) {
  const shown = names.slice(0, 10).join(", ");
  return names.length > 10 ? `${shown} and ${names.length - 10} more` : shown;
}

/** Two reports of one problem in one place are one deferred finding, whoever made them. */
function deferralKey({ problem, location }) {
  return JSON.stringify([problem, location ?? ""]);
}

function addDeferred(at, findings) {
  const known = new Set(at.branch.deferred.map(deferralKey));
  const fresh = findings.filter((finding) => !known.has(deferralKey(finding)) && known.add(deferralKey(finding)));
  // Concurrent branches start from the same list, so it is replaced and never changed.
  at.branch.deferred = [...at.branch.deferred, ...fresh];
}

function runFlow(at, flow, inputs, visits) {
  const state = conformed(flow.state, {}, "state");
  const frame = { name: flow.name, inputs, state, strategist: flow.strategist ?? at.frame.strategist };
  return runBody({ ...at, frame, step: "", steps: Object.create(null), locals: {} }, flow, visits);
}

/** Runs a list whose ids are its own, then works out its `result`. */
async function runBody(outer, body, visits) {
  const at = { ...outer, steps: Object.create(outer.steps) };
  clearResults(at, body.steps);
  const { verdict, findings, reason, security } = await runList(at, body.steps, visits);
  const summary = [...new Map(visits.map((visit) => [visit.address, visit.summary])).values()]
    .filter(Boolean)
    .join("\n");
  if (verdict !== "pass")
    return { verdict, findings, reason, security, summary };
  try {
    return { verdict, findings, summary, fields: { output: body.result && evaluate(at, body.result) } };
  }
  catch (error) {
    return blocked(at, messageOf(error));
  }
}

async function judgeStep(at, check, warnings) {
  const plan = planChecks(at, check, warnings);
  const probed = await runProbes(at, plan, check.kind === "gate");
  const results = [...probed.results];
  const reviews = probed.chosen.filter((planned) => planned.check.kind === "review");
  if (reviews.length > 0 && verdictOf(results) !== "blocked" && verdictOf(results) !== "fail") {
    results.push(...(await runReviews(at, reviews)));
  }
  const verdict = verdictOf(results);
  const findings = worstFirst(results.flatMap((judged) => judged.findings));
  at.visit.rounds.push({ verdict, findings, judges: results.flatMap(({ judges }) => judges ?? []) });
  const deferred = findings.filter((finding) => finding.deferred);
  addDeferred(at, deferred);
  // A pass that the step's own `warnings: defer` made possible is not the gate's.
  if (verdict === "pass" && probed.snapshot && !(warnings === "defer" && deferred.length > 0)) {
    await leaveEvidence(at, plan.gates, probed.snapshot);
  }
  const obstacle = results.find(({ unable }) => unable)?.findings[0];
  return {
    verdict,
    findings,
    fields: { ...(check.kind === "run" && results.find(({ own }) => own)?.fields), rounds: countJudgings(at) },
    reason: obstacle?.problem.split("\n")[0],
    halts: results.find(({ halts }) => halts)?.halts,
  };
}

function countJudgings(at) {
  return at.visit.rounds.filter((round) => round.judges.length > 0 || !round.fix).length;
}

function verdictOf(results) {
  if (results.some(({ unable }) => unable))
    return "blocked";
  const counted = results.flatMap(({ findings }) => findings).filter(({ deferred }) => !deferred);
  if (counted.some(({ severity }) => severity === "critical"))
    return "fail";
  return counted.some(({ severity }) => severity === "warning") ? "iterate" : "pass";
}

/**
 * Runs the checks that need no model, in order. A gate must pass on files that hold still, so if its commands changed
 * any (a formatter, a report), it runs once more.
 */
async function runProbes(at, plan, isGate) {
  if (plan.checks.length === 0 && plan.leftOut) {
    const problem = "Every command of this gate is an empty var, so nothing was checked. Set one in .opc/opc.yaml.";
    return { results: [{ findings: [critical(at, problem)], unable: true }], chosen: [] };
  }
  const globs = [...new Set(plan.checks.flatMap(({ paths }) => paths))];
  for (let pass = 1;; pass++) {
    const needsChange = isGate || globs.length > 0;
    const change = needsChange
      ? await runtime(at, { kind: "change", since: at.since, globs, patch: false })
      : undefined;
    const chosen = plan.checks.filter(({ paths }) => paths.every((list) => change?.touched[globs.indexOf(list)]));
    const results = [];
    for (const planned of chosen) {
      if (planned.check.kind === "review")
        continue;
      results.push(await judgeOne(at, planned, () => planned.check.judge(planned.at)));
    }
    const settled = { results, chosen, snapshot: change?.snapshot };
    if (!isGate || !change || !chosen.some(({ check }) => check.kind === "run"))
      return settled;
    const { changed, added } = await runtime(at, { kind: "edits", snapshot: change.snapshot });
    if (changed.length + added.length === 0)
      return settled;
    if (pass === 2) {
      const problem = `The gate's commands change files each time they run: ${someOf([...changed, ...added])}.`;
      const finding = critical(at, `${problem} Add them to .gitignore, or write them to $OPC_ARTIFACTS.`);
      return { results: [{ findings: [finding], unable: true }, ...results], chosen };
    }
  }
}

async function runReviews(at, reviews) {
  const change = await runtime(at, { kind: "change", since: at.since, globs: [], patch: true });
  const results = await Promise.all(reviews.map((planned) => judgeOne(at, planned, () => planned.check.judge(planned.at, change))));
  const tampering = await tamperingSince(at, change.snapshot);
  return tampering ? [{ findings: tampering.findings, unable: true, halts: true }, ...results] : results;
}

async function judgeOne(step, planned, judge) {
  const { at, most, defer, moderate } = planned;
  const raw = await orUnable(at, judge);
  const judged = moderate ? moderate(at, raw) : raw;
  const unable = most === "suggestion" && !judged.halts ? undefined : judged.unable;
  const findings = judged.findings.map((finding) => {
    const severity = unable ? finding.severity : milder(finding.severity, most);
    return { ...finding, severity, ...(defer && severity === "warning" && { deferred: true }) };
  });
  return { judges: [at.address], ...judged, findings, unable, own: at.address === step.address };
}

function milder(one, other) {
  return SEVERITIES.indexOf(one) > SEVERITIES.indexOf(other) ? one : other;
}

/** A check that throws could not run. */
function orUnable(at, judge) {
  return judge().catch((error) => ({ findings: [critical(at, messageOf(error))], unable: true }));
}

async function leaveEvidence(at, gates, snapshot) {
  if (gates.length === 0)
    return;
  await runtime(at, { kind: "evidence", gates, snapshot, since: at.since }).catch((error) => notify(at, `The pass could not be kept as evidence: ${messageOf(error)}`));
}

/** Runs steps from the top, following their routes, until the list is over or a verdict rises out of it. */
async function runList(list, steps, visits) {
  const positions = new Map(steps.map((step, index) => [step.id, index]));
  const phases = [];
  for (const step of steps)
    phases.push(step.phase ?? phases.at(-1) ?? list.visit.phase);
  const counts = new Map();
  /** Why the run is on its way back to each sender, by the sender's position. */
  const reasons = new Map();
  let earlier = [];
  for (let index = 0, step = steps[0]; step; step = steps[index]) {
    for (const sender of reasons.keys())
      if (sender < index)
        reasons.delete(sender);
    const at = enterStep(list, step, phases[index], [...reasons.values()].flat());
    const ending = await visitStep(at, step, visits);
    reasons.delete(index);
    if (!ending) {
      clearResults(list, [step]);
      index += 1;
      continue;
    }
    // A `goto` has no findings of its own, so it carries those of the step before it.
    const findings = step.kind === "goto" ? earlier : ending.findings;
    earlier = findings;
    const position = index;
    const ranBefore = () => steps.slice(0, position).flatMap(({ id }) => (list.steps[id] ? [id] : []));
    const { to, note, retry } = await leaveStep(at, step, ending, counts, ranBefore);
    if (to === undefined)
      return { ...ending, fields: undefined };
    if (to === "abort")
      return { verdict: "fail", findings, security: ending.security, reason: abortReason(at) };
    const target = to === "next" ? index + 1 : to === "end" ? steps.length : (positions.get(to) ?? index);
    if (target > index)
      clearResults(list, steps.slice(index + 1, target));
    else
      reasons.set(index, [...(retry ? [] : sentBackSection(at.address, findings)), ...noteSection(note)]);
    index = target;
  }
  return { verdict: "pass", findings: [] };
}

function abortReason(at) {
  return `It was aborted at "${at.address}".`;
}

const RELAY_TRIES = 3;

/** opc's own runtime gives the script a port. The Workflow tool gives it `args` and `agent`. */
function runAnywhere(program) {
  if (typeof opc !== "undefined")
    return runProgram(program, opc);
  const launch = args?.opc;
  if (launch?.run && launch.seal)
    return runNatively(program, launch);
  const message = "Nothing was run, because opc's hooks are off. Run `opc install claude`, start Claude Code at the project's " +
    "root with hooks enabled, and try again. `opc doctor` shows what is wrong.";
  return Promise.resolve({ status: "refused", message });
}

/** Every answer, an agent's too, is taken from the journal through the relay. What `agent()` returns is never used. */
async function runNatively(program, launch) {
  const answers = new Map();
  const open = new Map();
  const perform = (effect) => new Promise((resolve) => {
    const answer = answers.get(effect.ticket);
    if (answer)
      resolve(answer);
    else
      open.set(effect.ticket, { effect, resolve });
  });
  /** The calls that the runtime may not know the end of yet. */
  const calls = new Map();
  const ended = new Set();
  const lost = new Set();
  for (let cursor = 0, started = false;; started = true) {
    const reported = [...ended];
    const news = await askRelay(launch, cursor, [...lost].filter((ticket) => !answers.has(ticket)));
    if (typeof news === "string")
      return { run: launch.run, status: "interrupted", message: news };
    cursor = news.cursor;
    for (const ticket of reported)
      calls.delete(ticket);
    for (const [ticket, answer] of news.answers) {
      answers.set(ticket, answer);
      open.get(ticket)?.resolve(answer);
      open.delete(ticket);
    }
    if (!started)
      void runProgram(program, { ...news.start, perform, watch: () => { } });
    // The steps use no timers, so by the time one fires they have gone as far as these answers take them.
    await new Promise((resolve) => setTimeout(resolve, 0));
    for (const { ticket, note } of news.work) {
      const effect = open.get(ticket)?.effect;
      if (effect?.kind !== "agent" || calls.has(ticket) || ended.has(ticket))
        continue;
      const finish = (sealed) => {
        if (!sealed)
          lost.add(ticket);
        ended.add(ticket);
      };
      calls.set(ticket, callRole(launch, effect, note).then(finish));
    }
    if (calls.size === 0)
      return news.state;
    await Promise.race(calls.values());
  }
}

/** Whether the hook recorded the agent's answer. */
async function callRole(launch, effect, note) {
  const ticket = writeBridgeTicket({ run: launch.run, ticket: effect.ticket });
  const prompt = [effect.prompt, note, 'Also give the text after "Ticket:" as "ticket".', `Ticket: ${ticket}`];
  const options = {
    agentType: `opc-${effect.role}`,
    label: effect.address,
    phase: effect.phase,
    schema: withTicket(offeredSchema(effect.schema).properties),
  };
  try {
    return (await agent(prompt.filter(Boolean).join("\n\n"), options))?.seal === launch.seal;
  }
  catch {
    return false;
  }
}

/** The news, or why there is none. Without the seal, a reply is something a model made up. */
async function askRelay(launch, cursor, lost) {
  const ticket = writeBridgeTicket({ run: launch.run, cursor, lost });
  const prompt = `Answer at once, with the text after "Ticket:" as "ticket" and nothing else.\n\nTicket: ${ticket}`;
  const schema = withTicket({ news: { type: "string" }, error: { type: "string" } });
  let cause = "";
  for (let tries = 0; tries < RELAY_TRIES; tries++) {
    try {
      const reply = await agent(prompt, { agentType: RELAY_AGENT, label: "opc", schema });
      if (reply?.seal !== launch.seal)
        cause = "its hook crashed, timed out or is switched off";
      else if (reply.error)
        return reply.error;
      else if (reply.ticket === ticket && reply.news)
        return JSON.parse(reply.news);
      else
        cause = "the relay agent changed its ticket";
    }
    catch (error) {
      cause = messageOf(error);
    }
  }
  const cure = `Run \`opc doctor\`, then launch this again with { "resume": "${launch.run}" }, or run \`opc resume\`.`;
  return `The run did not finish, because opc could not be reached: ${cause}. ${cure}`;
}

function withTicket(fields) {
  const ticket = { type: "string", description: 'The text after "Ticket:" on the last line of your task.' };
  const seal = { type: "string", description: "Leave this out." };
  return { type: "object", properties: { ...fields, ticket, seal }, required: ["ticket"], additionalProperties: false };
}

function planChecks(step, own, warnings) {
  const plan = { checks: [], gates: [], leftOut: false };
  const add = (at, check, outer) => {
    if (check.if && !evaluate(at, check.if))
      return;
    const paths = check.paths ? [...outer.paths, check.paths] : outer.paths;
    const inherited = { ...outer, paths, most: milder(outer.most, check.severity ?? "critical") };
    if (check.kind !== "gate") {
      plan.checks.push({ ...inherited, check, at });
      return;
    }
    const gate = check.gate();
    const given = check.with ? evaluate(at, check.with) : {};
    const inputs = conformed(gate.inputs, given, `${gate.identity?.name}'s inputs`);
    const moderate = check.moderate ?? outer.moderate;
    const softened = inherited.most !== "critical" || paths.length > 0 || moderate || (outer.defer && !warnings);
    const defaults = !gate.inputs || JSON.stringify(inputs) === JSON.stringify(conform(gate.inputs, {}, "").value);
    if (gate.identity && defaults && !softened)
      plan.gates.push(gate.identity);
    for (const { id, variable } of gate.leftOut ?? []) {
      plan.leftOut = true;
      notify(at, `The check "${inside(at, id).address}" was left out, because vars.${variable} is empty.`);
    }
    const within = gate.identity ? { ...at, locals: { inputs } } : at;
    const defer = warnings ? outer.defer : outer.defer || gate.warnings === "defer";
    for (const member of gate.checks)
      add(inside(within, member.id ?? ""), member, { ...inherited, defer, moderate });
  };
  const top = { paths: [], most: "critical", defer: warnings === "defer" };
  add(step, own, top);
  for (const check of step.addedChecks)
    add(inside(step, check.id ?? ""), check, top);
  return plan;
}

function runCommand(at, options) {
  const { command, timeoutMs, format, once } = options;
  const env = options.env ? evaluate(at, options.env) : {};
  const stdin = options.stdin && evaluate(at, options.stdin);
  return runtime(at, { kind: "command", command, env, stdin, timeoutMs, format, repeatable: !once });
}

/** What went wrong with a command, with the end of its output, or nothing if it succeeded. */
function commandFault({ command, timeoutMs }, result) {
  const { code, timedOut, stdout, stderr, sandboxed } = result;
  if (code === 0 && !timedOut)
    return undefined;
  const ended = code === 126 || code === 127 ? `could not run (exit ${code})` : `exited with ${code}`;
  const headline = `\`${command.trim()}\` ${timedOut ? `was ended after ${timeoutMs / 1000} seconds` : ended}.`;
  const sandbox = "It ran inside the host's sandbox, with no network and a read-only .git, which may be the cause.";
  return [headline, endOf(stdout), endOf(stderr), sandboxed && sandbox].filter(Boolean).join("\n");
}

function endOf(output) {
  const whole = output.trimEnd();
  const end = whole.slice(-4000).split("\n").slice(-60).join("\n");
  return end === whole ? end : `[...]${end}`;
}

function commandCheck(options) {
  const judge = async (at) => {
    const result = await runCommand(at, options);
    if ("interrupted" in result) {
      const cure = "It may have done all or part of its work. See what it did, then retry or skip it.";
      return {
        findings: [critical(at, `\`${options.command.trim()}\` was cut off. ${cure}`)],
        unable: true,
        halts: true,
      };
    }
    const { code, stdout, stderr } = result;
    const judged = judgeResult(at, options, result);
    return { ...judged, fields: { code, stdout, stderr, ...judged.fields } };
  };
  return { ...options, kind: "run", judge };
}

function judgeResult(at, options, result) {
  const { code, timedOut, log, printed = { unreadable: "Nothing was read." } } = result;
  const fault = commandFault(options, result);
  const failure = (problem) => [
    { ...critical(at, problem), ...(log && { fix: `The whole output is in ${log}` }) },
  ];
  const misread = (why) => ({
    findings: failure(`\`${options.command.trim()}\` did not print what was expected. ${why}`),
    unable: true,
  });
  const listed = options.format && "findings" in printed ? located(at, printed.findings) : [];
  if (fault) {
    if (timedOut || code > 128)
      return { findings: failure(fault), crashed: true };
    if (code === 126 || code === 127)
      return { findings: failure(fault), unable: true };
    // A linter exits non-zero because of what it lists. With nothing listed, the exit is the finding.
    return listed.length > 0 ? { findings: listed } : { findings: failure(fault), crashed: options.format && true };
  }
  if (options.format && "unreadable" in printed)
    return misread(printed.unreadable);
  if (!options.output)
    return { findings: listed };
  const { value, problems } = conform(options.output, "json" in printed ? printed.json : undefined, "output", "drop");
  return problems.length > 0 ? misread(problems.join(" ")) : { findings: [], fields: { output: value } };
}

function located(at, findings) {
  return findings.map((finding) => ({ ...finding, address: at.address }));
}

function section(title, body) {
  return body ? [`# ${title}\n\n${body}`] : [];
}

function bullets(lines) {
  return lines.map((line) => `- ${line}`).join("\n");
}

function composePrompt(at, name, role, { task, material, answer }) {
  const avoid = role.avoid ? `\n\nAvoid:\n${bullets(role.avoid)}` : "";
  const given = at.program.request === undefined ? undefined : at.port.inputs[at.program.request];
  const request = typeof given === "string" && !task.includes(given) ? given : undefined;
  const rules = [
    at.tree && `Work in ${at.tree}, a separate copy of the project. Do not touch the main checkout.`,
    role.access === "read" && "Change none of the project's files: an edit halts the run.",
    `Put any logs, screenshots and notes in ${at.port.run.dir}`,
    "No one can answer a question. Another program reads your answer and decides what happens next.",
  ];
  const form = `End with one JSON object that has:\n${bullets(answer)}`;
  return [
    ...section(`Your role: ${name}`, role.instructions.trim() + avoid),
    ...section("The request, in the user's own words", request),
    ...section("Your task", task),
    ...material,
    ...at.briefing,
    ...section("Earlier attempts were stuck. Take this approach", at.approaches.at(-1)),
    ...section("Ground rules", bullets(rules.filter((rule) => typeof rule === "string"))),
    ...section("Your answer", `${form}\n\nIf you cannot do the task, answer {"blocked": "what stops you"} instead.`),
  ].join("\n\n");
}

function resendSection(previous, problems) {
  const opening = "An agent has already done this task, and any changes it made are in place. Its answer was refused:";
  const shown = previous ? `\n\nThat answer was:\n${clip(previous, 20_000)}` : "";
  const closing = "Put this right, and send the whole answer again.";
  return `\n\n# Sent back\n\n${opening}\n${bullets(problems.slice(0, 50))}${shown}\n\n${closing}`;
}

function clip(text, length) {
  return text.length > length ? `${text.slice(0, length)} [...]` : text;
}

function describeFinding({ severity, problem, location, why, fix, role }) {
  const tags = [severity, location, role && `from ${role}`].filter(Boolean).join(", ");
  const lines = [`(${tags}) ${problem}`, why && `Why: ${why}`, fix && `Fix: ${fix}`];
  return lines.filter(Boolean).join("\n");
}

function numbered(findings) {
  return findings.map((finding, index) => `${index + 1}. ${describeFinding(finding)}`).join("\n\n");
}

function sentBackSection(sender, findings) {
  const causes = findings.filter(({ severity, deferred }) => severity !== "suggestion" && !deferred);
  return section(`The work was sent back from "${sender}" for these reasons`, numbered(causes));
}

function noteSection(note) {
  return section("A note from whoever supervises this run", note);
}

/** The last few fixes of this visit: each finding, and what the fixer said of it. */
function fixHistory(rounds) {
  const fixes = rounds.flatMap(({ fix }) => fix ?? []).slice(-3);
  const entries = fixes.flatMap(({ findings, resolutions }) => resolutions.map(({ finding, status, note }) => {
    const described = clip(describeFinding(findings[finding - 1]), 1500);
    return `${described}\nThe fixer says ${status}: ${note}`;
  }));
  return entries.map((entry) => `- ${entry}`).join("\n\n");
}

function stepBrief(prompt, hasOutput) {
  const output = hasOutput ? ['"output": the result, in the shape that the answer\'s schema gives.'] : [];
  return {
    task: prompt || "Do what your role calls for.",
    material: [],
    answer: ['"summary": what you did, and anything you left undone, in a few sentences.', ...output],
  };
}

function reviewBrief(at, prompt, change) {
  const history = fixHistory(at.visit.rounds);
  const recheck = "The fixer's word is not proof. Check each one, and report again any that still holds.";
  return {
    task: prompt || "Review the change from your role's angle.",
    material: [
      ...section("The change", describeChange(change)),
      ...section("Earlier findings, and the fixer's account", history && `${recheck}\n\n${history}`),
    ],
    answer: [
      '"summary": what you looked at, in a sentence or two.',
      '"findings": a list, empty if you found nothing. Only findings count: approval or worry in the summary does not.',
      'In each finding, "severity": "critical" if the work is wrong or unsafe and must not ship, "warning" for a real ' +
        'fault that should be mended first, "suggestion" for the rest; and "problem": what is wrong.',
      'In a critical finding or a warning, also "why" it matters, a concrete "fix", and, unless it concerns no file, ' +
        'a "location" that exists, as path or path:line.',
    ],
  };
}

function describeChange({ files, total, patch }) {
  if (total === 0)
    return "The change is empty: no file differs. If the task called for a change, that is a finding.";
  const more = total > files.length ? [`and ${total - files.length} more`] : [];
  const list = bullets([...files.map(({ path, status }) => `${path} (${status})`), ...more]);
  const diff = patch ? `\n\nThe diff is in ${patch}\nRead it, as \`git diff\` may show more or less.` : "";
  return `${list}${diff} Then read the code around it.`;
}

function reviewCheck(options) {
  const judge = async (at, change) => {
    const brief = reviewBrief(at, options.prompt && evaluate(at, options.prompt), change);
    if (options.role !== undefined)
      return reviewAs(at, options.role, brief, options.via);
    const roles = [
      ...new Set([...(options.roles ? evaluate(at, options.roles) : []), ...(at.program.mandatory ?? [])]),
    ];
    if (roles.length === 0)
      throw new Error("The list of reviewers is empty, so nothing was reviewed.");
    const places = roles.map((role) => ({ role, place: inside(at, role) }));
    const reviews = await Promise.all(places.map(({ role, place }) => orUnable(place, () => reviewAs(place, role, brief, options.via))));
    return {
      findings: reviews.flatMap(({ findings }) => findings),
      unable: reviews.find(({ unable }) => unable)?.unable,
      halts: reviews.find(({ halts }) => halts)?.halts,
      judges: places.map(({ place }) => place.address),
    };
  };
  return { ...options, kind: "review", judge };
}

async function reviewAs(at, role, brief, via) {
  if (roleOf(at, role).access !== "read")
    throw new Error(`${role} can write, so it cannot review.`);
  let standing;
  const outcome = await requestAgent(at, {
    ...brief,
    purpose: "review",
    role,
    via,
    fields: { findings: { type: "array", items: FINDING_SCHEMA } },
    async objections({ findings }) {
      const sentBackBefore = standing !== undefined;
      const gaps = await groundingGaps(at, findings);
      standing = findings.map((finding, index) => ({
        ...finding,
        address: at.address,
        role,
        ...(gaps[index] && { ungrounded: true }),
      }));
      return sentBackBefore ? [] : gaps.flatMap((gap, index) => (gap ? `Finding ${index + 1} ${gap}.` : []));
    },
  });
  if ("reply" in outcome)
    return { findings: standing ?? [] };
  // A resend that goes wrong must not make the first answer's findings vanish.
  const { findings, halts } = outcome.refusal;
  return standing && !halts ? { findings: standing } : { findings, unable: true, halts };
}

/** For each finding, what it lacks to count as grounded, if anything. */
async function groundingGaps(at, findings) {
  const locations = findings.flatMap(({ severity, location }) => (severity !== "suggestion" && location) || []);
  const { missing } = locations.length > 0 ? await runtime(at, { kind: "locate", locations, since: at.since }) : { missing: locations };
  return findings.map(({ severity, why, fix, location }) => {
    if (severity === "suggestion")
      return "";
    const gaps = [
      !why?.trim() && 'has no "why"',
      !fix?.trim() && 'has no "fix"',
      location && missing.includes(location) && `names ${location}, which does not exist`,
    ];
    return gaps.filter(Boolean).join(" and ");
  });
}

/** Decides where the run goes after a step: along a route, up to an enclosing step, or to a person. */
async function leaveStep(at, step, ending, counts, ranBefore) {
  const routeFor = (key) => step.routes?.find(({ when }) => when.includes(key));
  const hasRoom = (target) => (counts.get(target) ?? 0) < (target.max ?? Infinity);
  const openTarget = (route) => [route, route.exhausted].find((target) => target && hasRoom(target));
  const follow = (route, target) => {
    counts.set(target, (counts.get(target) ?? 0) + 1);
    at.visit.route = { key: route.key, exhausted: target !== route };
    return { to: target.to };
  };
  const verdict = ending.skipped ? "pass" : ending.verdict;
  const route = ending.halts ? undefined : routeFor(ending.choice ?? verdict);
  const target = route && openTarget(route);
  if (route && target)
    return follow(route, target);
  if (!route && verdict === "pass")
    return { to: "next" };
  if (!route && !ending.halts && at.routed.includes(verdict))
    return {};
  // A skip goes where a pass would have gone, so that later steps find what the compiler promised them.
  const onward = routeFor("pass");
  const onwardTarget = onward && openTarget(onward);
  const canSkip = verdict !== "pass" && !step.needed && (!onward || onwardTarget !== undefined);
  const used = route && `The route back to "${route.to}" has been taken as often as it may be (${route.max}).`;
  const reason = [verdict === "pass" ? "" : (ending.reason ?? findingsReason(ending)), used].filter(Boolean).join(" ");
  const answer = await halt(at, { ...ending, verdict, reason }, canSkip, ranBefore());
  if (answer.choice === "skip" && canSkip) {
    at.visit.skipped = true;
    return onward && onwardTarget ? follow(onward, onwardTarget) : { to: "next" };
  }
  if (answer.choice === "goto" && answer.target !== undefined)
    return { to: answer.target, note: answer.note };
  for (const own of step.routes ?? [])
    counts.delete(own);
  return { to: step.id, note: answer.note, retry: true };
}

/** Waits for a person. `stop` never comes back: the runtime ends the run. */
async function halt(at, ending, canSkip, targets) {
  const choices = ["retry", ...(canSkip ? ["skip"] : []), ...(targets.length > 0 ? ["goto"] : []), "stop"];
  const { reason = "", findings, security } = ending;
  const wait = waitKindOf(ending);
  return (await perform(at, { kind: "person", wait, reason, choices, targets, findings, security }));
}

function waitKindOf({ verdict, stalled }) {
  if (verdict === "pass")
    return "limit";
  if (verdict === "blocked")
    return "blocked";
  return stalled ? "stalled" : "verdict";
}

/** "2 critical findings and 1 warning are open." */
function findingsReason({ findings }) {
  const amounts = [
    ["critical", "critical finding"],
    ["warning", "warning"],
  ].map(([severity, noun]) => ({ noun, n: findings.filter((f) => f.severity === severity && !f.deferred).length }));
  const open = amounts.filter(({ n }) => n > 0);
  if (open.length === 0)
    return "It did not pass.";
  const words = open.map(({ noun, n }) => `${n} ${noun}${n === 1 ? "" : "s"}`).join(" and ");
  return `${words} ${open.length === 1 && open[0]?.n === 1 ? "is" : "are"} open.`;
}

function askStep(options) {
  const run = async (at) => {
    const question = [evaluate(at, options.question), ...at.briefing].join("\n\n");
    const { choice, note = "" } = await askPerson(at, question, options.options ?? ["approve", "reject"]);
    const fields = { answer: choice, note };
    if (options.options)
      return { verdict: "pass", findings: [], fields, choice };
    if (choice === "approve")
      return { verdict: "pass", findings: [], fields };
    const findings = [critical(at, note || "A person rejected this, and gave no reason.")];
    return { verdict: "fail", findings, fields, reason: "A person rejected it." };
  };
  return { ...options, kind: "ask", blank: { answer: "", note: "" }, run };
}

async function askPerson(at, reason, choices) {
  const answer = (await perform(at, { kind: "person", wait: "ask", reason, choices, findings: [] }));
  if (!choices.includes(answer.choice))
    throw new Error(`"${answer.choice}" is not one of: ${choices.join(", ")}.`);
  return answer;
}

async function runProgram(program, port) {
  const branch = { deferred: [], failures: new Map() };
  const visits = [];
  port.watch({
    visits,
    get deferred() {
      return branch.deferred;
    },
  });
  const flow = program.flow();
  const frame = { name: flow.name, inputs: port.inputs, state: {} };
  const place = { address: "", step: "", visit: newVisit("", flow.name, "", "flow"), since: "run" };
  const empty = {
    tickets: new Map(),
    steps: {},
    locals: {},
    routed: [],
    briefing: [],
    approaches: [],
    addedChecks: [],
  };
  const ending = await runFlow({ program, port, frame, branch, ...place, ...empty }, flow, port.inputs, visits);
  if (ending.verdict === "pass")
    return { status: "done", result: ending.fields?.output };
  // Only `abort`, or a `result` that cannot be worked out, ends a flow without a halt. The second has no visit to show it.
  if (ending.verdict === "blocked")
    visits.at(-1)?.findings.push(...ending.findings);
  return { status: "failed" };
}

function newVisit(address, flow, step, kind, phase) {
  return { address, flow, step, kind, phase, findings: [], rounds: [], stalls: 0, notices: [], branches: [] };
}

/** The context for one visit of a step of the list at `list`. */
function enterStep(list, step, phase, briefing) {
  const at = inside(list, step.id);
  const local = list.step === "" ? step.id : `${list.step}/${step.id}`;
  return {
    ...at,
    step: local,
    visit: newVisit(at.address, list.frame.name, local, step.kind, phase),
    routed: [...list.routed, ...(step.routes ?? []).flatMap((route) => route.when)],
    briefing: [...list.briefing, ...briefing],
    approaches: [],
    addedChecks: [],
    security: step.security,
  };
}

/** Runs a step and makes its result readable. Gives nothing when its `if` is false. */
async function visitStep(at, step, visits) {
  let attempt = (step.within ?? []).reduceRight((inner, wrapper) => orBlocked((place) => wrapper(place, inner)), orBlocked(step.run));
  try {
    if (step.if && !evaluate(at, step.if))
      return undefined;
  }
  catch (error) {
    attempt = async () => blocked(at, messageOf(error));
  }
  const { visit } = at;
  visits.push(visit);
  const ending = { security: step.security, ...(await attempt(at)) };
  const { verdict, findings, summary, skipped } = ending;
  Object.assign(visit, { verdict, summary, skipped });
  // What rose from a nested step stays on that step's visit.
  const below = `${at.address}${step.kind === "each" ? "[" : "/"}`;
  visit.findings = findings.filter(({ address }) => visit.branches.length === 0 || !address.startsWith(below));
  const result = { verdict, findings, ...step.blank, ...ending.fields };
  if (verdict !== "pass" && step.kind !== "each")
    Object.assign(result, { output: undefined });
  // Hidden, so that it stays out of the JSON of a result.
  at.steps[step.id] = Object.defineProperty(result, "reported", { value: summary });
  return ending;
}

/** Whatever goes wrong inside a step blocks it. Nothing that throws can pass. */
function orBlocked(attempt) {
  return (at) => attempt(at).catch((error) => blocked(at, messageOf(error)));
}

/** The ids whose results a step leaves behind. */
function idsOf(step) {
  return [step.id, ...(step.shares ?? []).flatMap(idsOf)];
}

function clearResults(at, steps) {
  for (const id of steps.flatMap(idsOf))
    at.steps[id] = undefined;
}

/** Gives nothing when there is a new approach to try, or else the ending that stands. */
async function meetWall(at, ending) {
  const { strategist } = at.frame;
  const taken = ending.halts || at.security || at.routed.includes(ending.verdict);
  return !strategist || taken || at.approaches.length >= MAX_CONSULTATIONS ? ending : strategist(at, ending);
}

async function untilUnblocked(at, attempt) {
  for (;;) {
    const ending = await attempt(at);
    const standing = ending.verdict === "blocked" ? await meetWall(at, ending) : ending;
    if (standing)
      return standing;
  }
}

/** Calls that one request to an agent can cost: the first, and two resends. */
const MAX_ATTEMPTS = 3;

/** Times that one visit of a step may go to the strategist. */
const MAX_CONSULTATIONS = 3;

/** From worst to mildest. */
const SEVERITIES = ["critical", "warning", "suggestion"];

function worstFirst(findings) {
  return SEVERITIES.flatMap((severity) => findings.filter((finding) => finding.severity === severity));
}

/** An address in characters that no shell treats as special. Different addresses never give the same text. */
function ticketStem(address) {
  return address.replace(/\[(\d+)\]|[^\w-]/gu, (found, item) => {
    if (item !== undefined)
      return `+${item}`;
    return found === "/" ? "." : `%${found.codePointAt(0)?.toString(16)}%`;
  });
}

/**
 * Checks a value and fills in its defaults; `null` counts as left out. A Workflow script can load no library, so
 * this serves the script and the runtime alike, and they cannot disagree about an answer.
 */
function conform(schema, value, name, extra = "refuse") {
  const problems = [];
  const visit = (shape, given, path) => {
    const problem = shapeProblem(shape, given);
    if (problem) {
      problems.push(`${path} ${problem}.`);
      return null;
    }
    const { items, properties } = shape;
    if (items && Array.isArray(given))
      return given.map((item, index) => visit(items, item, `${path}[${index}]`));
    if (!properties || !isRecord(given))
      return given;
    const fields = [];
    for (const [key, field] of Object.entries(properties)) {
      const member = (Object.hasOwn(given, key) ? given[key] : undefined) ?? field.default;
      if (member !== undefined)
        fields.push([key, visit(field, member, `${path}.${key}`)]);
      else if (shape.required?.includes(key))
        problems.push(`${path}.${key} is missing.`);
    }
    const known = Object.keys(properties).join(", ") || "none";
    for (const key of extra === "refuse" ? Object.keys(given) : []) {
      if (!Object.hasOwn(properties, key))
        problems.push(`${path}.${key} is not a known field (known: ${known}).`);
    }
    return Object.fromEntries(fields);
  };
  return { value: visit(schema, value, name), problems };
}

function shapeProblem(schema, value) {
  if (schema.enum && !schema.enum.includes(value))
    return `must be one of: ${schema.enum.join(", ")}`;
  switch (schema.type) {
    case "boolean":
      return typeof value === "boolean" ? undefined : "must be true or false";
    case "object":
      return isRecord(value) ? undefined : "must be an object";
    case "array":
      if (!Array.isArray(value))
        return "must be a list";
      return rangeProblem(value.length, schema.minItems, schema.maxItems, " items long");
    case "string":
      if (typeof value !== "string")
        return "must be text";
      if (schema.pattern && !new RegExp(schema.pattern, "u").test(value))
        return `must match /${schema.pattern}/`;
      return rangeProblem([...value].length, schema.minLength, schema.maxLength, " characters long");
    default:
      if (typeof value !== "number" || !Number.isFinite(value))
        return "must be a number";
      if (schema.type === "integer" && !Number.isInteger(value))
        return "must be a whole number";
      return rangeProblem(value, schema.minimum, schema.maximum, "");
  }
}

function rangeProblem(size, min, max, unit) {
  if (min !== undefined && size < min)
    return `must be at least ${min}${unit}`;
  if (max !== undefined && size > max)
    return `must be at most ${max}${unit}`;
  return undefined;
}

const FINDING_SCHEMA = {
  type: "object",
  properties: {
    severity: { type: "string", enum: [...SEVERITIES] },
    problem: { type: "string", minLength: 1, description: "What is wrong, in one or two sentences." },
    location: { type: "string", description: "path or path:line, from the project root." },
    why: { type: "string", description: "What goes wrong, and for whom, if it stays." },
    fix: { type: "string", description: "The change that would mend it." },
  },
  required: ["severity", "problem"],
  additionalProperties: false,
};

/**
 * The schema to show an agent: the effect's own, or `{ blocked }` in its place. Model APIs refuse `oneOf` at the root,
 * so nothing is required here, and `checkReply` holds the agent to one form or the other.
 */
function offeredSchema(schema) {
  const blocked = { type: "string", description: "Only if you cannot do the task: what stops you." };
  return { ...schema, properties: { ...schema.properties, blocked }, required: [] };
}

const RELAY_AGENT = "opc-relay";

/** The text after `Ticket:` in a native prompt. The agent sends it back as the `ticket` of its answer. */
function writeBridgeTicket(request) {
  if ("ticket" in request)
    return `${request.run}/${request.ticket}`;
  return [request.run, "relay", request.cursor, ...request.lost].join("/");
}

function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

return await runAnywhere({ flow: shipFlow, roles: ROLES });
