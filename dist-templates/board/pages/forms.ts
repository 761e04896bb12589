/** The forms with which a person decides for a run and steers it. */
import { type FormField, fieldWords, formFields } from "#protocol/form-fields.ts";
import { type Content, html, type Markup } from "#views/report/markup.ts";
import { waitCard } from "#views/report/outcome.ts";
import { meaningOf } from "#views/terminal/choices.ts";
import { FIELD } from "../actions.ts";
import type { Card, KeyedWait } from "../source.ts";
import type { Links, Place } from "./links.ts";

const CONFIRM_STOP = html` class="danger" data-confirm="Stop this run for good? The files stay as they are."`;
/** Enter in a field presses a form's first button. This one is there so that it decides nothing. */
const NO_DEFAULT = html`<button hidden disabled></button>`;
const TITLES = new Map(
  Object.entries({
    approve: "Approve",
    reject: "Reject",
    answer: "Answer",
    retry: "Retry",
    skip: "Skip",
    goto: "Go back",
    stop: "Stop",
  }),
);

export function waitForms(links: Links, place: Place, { id, waits }: Card): Markup[] {
  return waits.map((wait) => {
    const action = links.run(place, id, "/act", { wait: wait.key });
    // With an id of its own, what was typed for one question is never carried over to the next.
    const form = html`<form id="decide-${id}-${wait.key}" method="post" action="${action}">${controls(wait)}</form>`;
    return waitCard(wait, form);
  });
}

function controls(wait: KeyedWait): Content {
  const { kind, choices, schema, limits, security, targets = [] } = wait;
  const buttons = choices.map((choice, index) => {
    const halt = kind === "ask" ? undefined : choice;
    const isFirst = index === 0 && (kind !== "ask" || schema || choice === "approve");
    const title = limits && choice === "retry" ? "Allow as much again" : (TITLES.get(choice) ?? choice);
    const look = halt === "stop" ? CONFIRM_STOP : isFirst ? html` class="primary"` : undefined;
    const button = html`<button name="choice" value="${choice}" title="To ${meaningOf(wait, choice)}"${look}>${title}</button>`;
    if (halt !== "goto") return button;
    const options = targets.toReversed().map((target) => html`<option>${target}</option>`);
    return html`<span class="pair">${button}<select name="target" aria-label="The step to go back to">${options}</select></span>`;
  });
  const canSkip = kind !== "ask" && choices.includes("skip");
  const about = canSkip ? "for the agents; to skip, your reason, which is kept as debt" : "optional";
  return [
    !schema && NO_DEFAULT,
    formFields(schema).map(field),
    !limits && !schema && html`<label>Note <small>${about}</small><textarea name="note" rows="1"></textarea></label>`,
    canSkip &&
      security &&
      html`<label class="tick"><input type="checkbox" name="accept-risk"> I accept the risk of skipping a security gate</label>`,
    html`<div class="buttons">${buttons}</div>`,
  ];
}

function field(one: FormField): Markup {
  const { name, schema, required } = one;
  const { type, items } = schema;
  const common = html`name="${FIELD}${name}"${required && !items && html` required`}`;
  const options = schema.enum ?? (type === "boolean" ? [true, false] : undefined);
  const control = options
    ? html`<select ${common}><option></option>${options.map((value) => html`<option value="${String(value)}">${String(value)}</option>`)}</select>`
    : type === "number" || type === "integer"
      ? html`<input ${common} type="number" step="${type === "integer" ? 1 : "any"}">`
      : html`<textarea ${common} rows="1"></textarea>`;
  return html`<label>${name} <small>${fieldWords(one).slice(name.length)}${items && " One item a line."}</small>${control}</label>`;
}

export function goOnForm(links: Links, place: Place, { id, canGoOn }: Card): Content {
  const action = links.run(place, id, "/act");
  return (
    canGoOn &&
    html`<form method="post" action="${action}"><button class="primary" name="action" value="go-on">Go on</button></form>`
  );
}

export function steering(links: Links, place: Place, card: Card, isPaused: boolean): Content {
  if (!card.canSteer) return false;
  const action = links.run(place, card.id, "/act");
  return html`<div class="steering" id="steering">${goOnForm(links, place, card)}
<form method="post" action="${action}" id="pause-or-stop" class="buttons">${!isPaused && html`<button name="action" value="pause">Pause</button>`}<button id="stop" name="action" value="stop"${CONFIRM_STOP}>Stop the run</button></form>
<details id="add-note"><summary>Add a note</summary><form method="post" action="${action}">
<label>Note for the agents <small>every agent that is asked from now on is shown it</small><textarea name="note" rows="2" required></textarea></label>
<div class="buttons"><button class="primary" name="action" value="note">Save the note</button></div></form></details></div>`;
}
