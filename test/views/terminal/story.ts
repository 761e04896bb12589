/** One run with something of everything: a question, fix rounds, a screenshot, a halt, a skip and its debt. */
import { STARTER } from "#support/sandbox.ts";

/** A picture of 2 by 1 pixels. */
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAADUlEQVR4nGP4zwAE/wEHAAH/4iOeWQAAAABJRU5ErkJggg==",
  "base64",
);

export const STORY = {
  ...STARTER,
  "picture.png": PNG,
  "tests.sh": "grep -q fixed notes.txt || { printf '\\033[31mFAIL\\033[0m adds a coupon\\n'; exit 1; }\n",
  "browsers.sh": 'cat "$HOME/said"; exit 1\n',
  ".opc/gates/ready.yaml": `
    checks:
      - { id: tests, run: sh tests.sh }
      - { id: code, review: [reader, thinker] }`,
  ".opc/flows/ship.yaml": `
    inputs: { task: string }
    limits: { agents: 40 }
    steps:
      - { id: plan, phase: Plan, agent: thinker, prompt: "\${{ inputs.task }}" }
      - { id: confirm, ask: "Build it? \${{ steps.plan.summary }}", on: { fail: plan } }
      - { id: build, phase: Build, agent: coder }
      - { id: verify, gate: ready, fix: coder }
      - id: screens
        parallel:
          - { id: look, run: 'cp picture.png "$OPC_ARTIFACTS/checkout.png"' }
          - { id: browsers, run: sh browsers.sh }
    result: { plan: "\${{ steps.plan.summary }}", gaps: [Refunds] }`,
};

/** Every piece of outside text ends in `more`. */
export function storyAnswers(more = "") {
  const found = (severity, problem) => ({
    findings: [
      { severity, problem: problem + more, location: "notes.txt:1", why: `It harms.${more}`, fix: `Fix it.${more}` },
    ],
  });
  const fixed = (...notes) => ({
    resolutions: notes.map((note, index) => ({ finding: index + 1, status: "fixed", note: note + more })),
    write: { "notes.txt": `fixed ${notes.length}\n` },
  });
  return {
    plan: { summary: `Add a table of coupons.${more}` },
    build: { summary: `Added coupons.${more}` },
    "verify/fix": [fixed("Totals are rounded."), fixed("The code is bound.", "The row is locked.")],
    "verify/code/reader": [found("warning", "A coupon can be used twice."), found("suggestion", "Name it better.")],
    "verify/code/thinker": [found("critical", "The code is joined into SQL."), { findings: [] }],
  };
}

/** Plays the story in a sandbox that holds `STORY`, and gives what opc printed at each stop. */
export function playStory(box, more = "") {
  box.write("../scenario.json", { answers: storyAnswers(more) });
  box.write("../said", `No browser here${more}\n`);
  const opc = (...args) => box.opc(args, { env: { OPC_ACTOR: "owner" } });
  const scenario = ["--scenario", "../scenario.json"];
  const asked = opc("run", "ship", `Add coupons${more}`, ...scenario);
  opc("decide", "approve");
  const halted = opc("resume", ...scenario);
  opc("decide", "skip", "--reason", `It has no browser.${more}`);
  return { asked, halted, done: opc("resume", ...scenario) };
}

/** Tries to drive a terminal, to become HTML and to become Markdown. Its addresses lead nowhere. */
export const HOSTILE = [
  "\u001b]0;title\u0007\u001b[2J\u009b2J\r\u202e",
  '</pre></title></style></svg><script>document.title="taken"</script>',
  '"><img id="planted" src="x" onerror="document.title=1"> &lt;',
  "[link](https://example.invalid) ![](x) @someone fixes #12 **bold** `<b>` ``",
  "```",
  "# Heading",
  "<!--",
].join("\n");

/** Whatever in a text could drive a terminal. */
export const controlsIn = (text) => text.match(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu) ?? [];

/** Output without what differs from run to run: ids, folders and times. */
export function steady(text, box) {
  return text
    .replaceAll(box.root, "ROOT")
    .replace(/\d{8}-\d{6}-\w{5}/g, "RUN")
    .replace(/logs\/\S+/g, "logs/LOG")
    .replace(/Time [\dms ]+ of/g, "Time T of")
    .replace(/ +(<1s|\d+s|\d+m( \d+s)?)(?= {2}|$)/gm, (time) => "T".padStart(time.length));
}
