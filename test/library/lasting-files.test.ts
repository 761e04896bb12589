/** What flows keep in the project from one run to the next: cards, lessons and proofs. */
import { describe, expect, test } from "vitest";
import { stage } from "#support/effects.ts";
import { libraryItems } from "./library.ts";
import { problems, projectWith, run } from "./real-runs.ts";

const sourceOf = (kind, name) => libraryItems(kind).find((item) => item.name === name).source;

test("staged checks its documents and each card's files and evidence, and a later run builds only what is open", () => {
  const document = (...sections) => sections.map((title) => `## ${title}\n\nREQ-1 and REQ-2 apply.\n`).join("\n");
  const draft = (name, ...sections) => ({ write: { [`my docs/${name}.md`]: document(...sections) } });
  const first = (...requirements) => ({ id: "CARD-1", text: "Export the notes", requirements, files: ["src/**"] });
  const cards = (...list) => ({ output: { cards: list } });
  const question = { question: "Which format?", assumption: "Text" };
  const project = projectWith(
    "staged",
    { test: "test -f src/export.txt" },
    {
      "other.txt": "as it was\n",
      "my docs/invariants.md": "- INV-1: Nothing is uploaded. `/upload/`\r\n",
      "my docs/status/CARD-1.txt": "Status: done\nfor an earlier idea\n",
      "my docs/retrospective.md": `${document("Delivered", "Surprises")}\n## Next time\r\n\r\n- Export first.\r\n`,
      ".opc/lessons.md": "- No newline",
    },
  );
  const evidence = { "$OPC_ARTIFACTS/CARD-1/run 1.txt": "Exported 3 notes\n" };
  const closing = { "build/card/triage": { output: { areas: [] } }, "retrospective/by-hand": "approve" };
  const inputs = { task: "Export notes", folder: "my docs" };

  const outcome = run(project, {
    flow: "staged",
    inputs,
    answers: {
      "interview/prepare": { output: { questions: [question, question, question], tier: "functional" } },
      "interview/answer": { output: { done: "It exports", verified: "Run it", quality: "Nothing is lost" } },
      "research/draft": [
        draft("research", "Problem"),
        draft("research", "Problem", "Users", "What exists", "Open questions"),
      ],
      "scope/draft": {
        write: { "my docs/scope.md": `${document("In scope", "Out of scope", "Risks")}\n## Success metric\n\nJoy.\n` },
      },
      "sign-off": "approve",
      "requirements/draft": draft("requirements", "Requirements", "Failure cases"),
      "decisions/draft": draft("decisions", "Decisions", "Rejected options"),
      "contract/draft": {
        write: { "my docs/contract.md": document("Interfaces", "Data", "Errors").replaceAll("REQ-2", "an upload") },
      },
      "cards/draft": { write: { "my docs/cards.md": "## Cards\n\nCARD-1 delivers REQ-1 and REQ-2.\n" } },
      read: [cards(first("REQ-1")), cards(first("REQ-1", "REQ-2"))],
      "build/card/build": [
        { write: { "src/export.txt": "notes\n", "other.txt": "outside the card\n", ...evidence } },
        { write: { "other.txt": "as it was\n", "src/export.txt": "notes, edited after the evidence\n" } },
        { write: evidence },
      ],
      ...closing,
    },
  });

  expect(outcome.status).toBe("done");
  expect(problems(outcome).split("\n")).toEqual([
    "No interface in contract.md serves REQ-2.",
    "The success metric in scope.md is not a number.",
    'This may break INV-1: Nothing is uploaded. Found: "upload apply.".',
  ]);
  const visits = (address) => outcome.path.filter((visited) => visited === address).length;
  expect(["research/draft", "cards", "build[0]/card/build"].map(visits)).toEqual([2, 2, 3]);
  const done = "Status: done\n\n== run 1.txt\nExported 3 notes\n";
  expect(project.read("my docs/status/CARD-1.txt")).toBe(done);

  project.write("my docs/cards.md", "## Cards\n\nCARD-1 delivers REQ-1 and REQ-2. CARD-2 imports.\n");
  const resumed = run(project, {
    flow: "staged",
    inputs: { ...inputs, resume: true },
    answers: {
      read: cards(first("REQ-1", "REQ-2"), { id: "CARD-2", text: "Import", requirements: [], files: ["src/**"] }),
      "build/card/build": { write: { "src/import.txt": "notes\n", "$OPC_ARTIFACTS/CARD-2/run.txt": "Imported\n" } },
      ...closing,
    },
  });

  expect(resumed.status).toBe("done");
  expect(resumed.path.filter((address) => address.endsWith("/card/build"))).toEqual(["build[1]/card/build"]);
  expect(project.read("my docs/status/CARD-1.txt")).toBe(done);
  expect(project.read(".opc/lessons.md")).toBe("- No newline\n- Export first.\n");
});

test("learn keeps one line for a failure that came up in two runs, and proposes a rule at the third", () => {
  const failing = { steps: [{ id: "tests", run: "echo The client is stale; exit 1", on: { fail: "abort" } }] };
  const project = projectWith("learn", {}, { ".opc/flows/ship.yaml": failing, ".opc/lessons.md": "- Mine\n" });
  const failure = { trigger: "New fields.", cause: "It is\ngenerated.", fix: "Generate it.", example: "make" };
  const learn = (findings) =>
    run(project, {
      flow: "learn",
      answers: {
        group: { output: { failures: [{ name: "stale", findings, ...failure, rule: "Compare them in a test." }] } },
        confirm: { output: { true_ones: ["stale"] } },
      },
    }).result;
  const fail = () => project.json(["run", "ship"]).run;

  fail();
  fail();
  expect(learn([1, 2])).toBe("stale came up in 2 runs, and is now in .opc/lessons.md.");

  const last = fail();
  expect(learn([1, 2, 3])).toMatch(/3 runs, and again since its lesson was written\. Proposed rule: Compare them/);
  expect(project.read(".opc/lessons.md")).toBe(
    `- Mine\n- [stale] When: New fields. Cause: It is generated. Fix: Generate it. Example: make (Last seen: ${last})\n`,
  );
});

test("builders are shown the project's lessons, the user's and open debt", async () => {
  const { run: command } = sourceOf("extensions", "lessons").context;
  const box = stage();
  const shown = () => box.command(command, { env: { LESSONS: "my lessons.md" } });
  expect(await shown()).toMatchObject({ code: 0, stdout: "" });

  box.writeAll({
    "my lessons.md": "- Ours",
    "../.config/opc/lessons.md": "- Mine",
    ".opc/debt/open.json": {},
    ".opc/debt/paid.json": { closed: {} },
  });

  expect((await shown()).stdout).toMatch(/- Ours\n.*\n- Mine\nOpen debt.*open\.json\n$/);
});

describe("a proof of execute-plan", () => {
  const { run: command } = sourceOf("flows", "execute-plan").steps.find(({ id }) => id === "proofs").steps[0];

  test.each([
    ["passes when it runs and prints its tag", "my proof.sh", "", 0, "STORY-1 works"],
    ["is run by vars.proof", "silent.js", "cat --", 0, "// STORY-1"],
    ["must exist", "", "", 1, "No file proves STORY-1"],
    ["must be kept", "out/proof.sh", "", 1, "git ignores"],
    ["must have its own tag", "other.sh", "", 1, "does not have the tag"],
    ["must print its tag", "silent.js", "", 1, "may not have run"],
    ["must pass", "red.sh", "", 1, "STORY-1 fails"],
  ])("%s", async (_, file, RUNNER, code, words) => {
    const box = stage({
      ".gitignore": "out\n",
      "my proof.sh": "echo STORY-1 works\n",
      "out/proof.sh": "echo STORY-1 works\n",
      "other.sh": "echo STORY-12 works\n",
      "silent.js": "// STORY-1\n",
      "red.sh": "echo STORY-1 fails; exit 3\n",
    });

    const result = await box.command(command, { env: { PROOF: `./${file}`, TAG: "STORY-1", RUNNER } });

    expect(result).toMatchObject({ code, stdout: expect.stringContaining(words) });
  });
});
