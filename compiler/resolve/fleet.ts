/** `fleet` of the settings: the state remote, the caps and the schedules. */
import type { FleetSettings, Rate, Schedule } from "#protocol/fleet.ts";
import type { JsonObject } from "#protocol/json.ts";
import { conform } from "#protocol/schema.ts";
import { badCap, badSchedule, badStateRemote } from "../diagnostics/catalogue/fleet.ts";
import { get, itemsOf, type Node, numberOf, scalarOf, textOf, toJson } from "../load/node.ts";
import { constantText, reference, UNIT_MS } from "./constants.ts";
import type { Context } from "./context.ts";
import type { Project } from "./model.ts";
import { schemaOfFields } from "./schema.ts";

/** A bare word would name a remote such as `origin`, and git would read a leading dash as an option. */
const ADDRESS = /^(?!-)[^\p{Cc}]*[/\\:][^\p{Cc}]*$/u;
const RATE = /^\$?(\d{1,12}(?:\.\d{1,6})?) ?\/ ?([1-9]\d{0,3})? ?(s|m|h|d)$/;
const CRON = /^(?:CRON_TZ=\S+ +)?(?:@(?:hourly|daily|weekly|monthly|yearly)|[\d*,/-]+(?: +[\w*?,/-]+){4})$/;

export function fleetOf(context: Context, node: Node | undefined): FleetSettings | undefined {
  const remote = scalarOf(get(node, "state"));
  const state = remote && context.unlessFaulty(() => constantText(context, remote).trim());
  if (!remote || state === undefined) return undefined;
  if (!ADDRESS.test(state)) context.report(badStateRemote(remote.span, { written: state }));
  const caps = get(node, "caps");
  return {
    state,
    caps: {
      calls: rateOf(context, get(caps, "calls"), true),
      starts: rateOf(context, get(caps, "starts"), true),
      cost: rateOf(context, get(caps, "cost"), false),
      concurrent: numberOf(get(caps, "concurrent")),
    },
    schedules: itemsOf(get(node, "schedules")).flatMap((item) => scheduleOf(context, item) ?? []),
  };
}

function rateOf(context: Context, node: Node | undefined, isWhole: boolean): Rate | undefined {
  const written = textOf(node);
  if (!node || written === undefined) return undefined;
  const [, amount, units = 1, unit = ""] = RATE.exec(written) ?? [];
  const count = Number(amount);
  if (count > 0 && (!isWhole || Number.isInteger(count))) return { count, per: Number(units) * (UNIT_MS[unit] ?? 0) };
  return void context.report(badCap(node.span, { written, isWhole }));
}

function scheduleOf(context: Context, node: Node): Schedule | undefined {
  const flow = context.unlessFaulty(() => reference(context, "flow", get(node, "flow")));
  const cron = scalarOf(get(node, "cron"));
  if (!flow || !cron) return undefined;
  if (!CRON.test(cron.text)) {
    const hint = 'Give the minute, hour, day, month and weekday, as in "0 3 * * *", or a word such as "@daily".';
    context.report(badSchedule(cron.span, { problem: "its `cron` is not a cron line.", hint }));
  }
  return { flow: flow.value, cron: cron.text, inputs: inputsOf(node) };
}

function inputsOf(schedule: Node): JsonObject {
  const inputs = get(schedule, "inputs");
  return inputs?.kind === "map" ? (toJson(inputs) as JsonObject) : {};
}

/** Nobody is there when a schedule starts its flow, so its inputs are checked now. */
export function checkSchedules(context: Context, project: Project, fleet: Node | undefined): void {
  for (const schedule of itemsOf(get(fleet, "schedules"))) {
    const flow = project.flows.get(textOf(get(schedule, "flow")) ?? "");
    const [problem] = flow ? conform(schemaOfFields(project, flow.inputs), inputsOf(schedule), "inputs").problems : [];
    const hint = "Give the flow's inputs under `inputs`.";
    if (problem) context.report(badSchedule((get(schedule, "inputs") ?? schedule).span, { problem, hint }));
  }
}
