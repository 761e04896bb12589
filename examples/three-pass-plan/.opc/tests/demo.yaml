description: Pass 1 leaves a warning for later, pass 2 stalls until the strategist steps in, and pass 3 proves the story.
flow: execute-plan
inputs:
  plan: plan.md
answers:
  # Only `opc test` uses this answer. `opc run --scenario` reads the real plan.md.
  file:
    stdout: |
      Falsifier: "The" and "the" are counted apart.
      Falsifier: two words with the same count come out in the order of the text.
      Story: As a writer, I pipe in my draft and see the words that I use most.
      Falsifier: the command prints nothing for a text that has words.
  read:
    summary: Three passes, of which the last is an acceptance pass.
    output:
      passes:
        - goal: Count words
          tasks: [Add count(text) in count.mjs, Test it]
          falsifier: '"The" and "the" are counted apart.'
        - goal: Rank them
          tasks: ["Add top(counts, limit) in top.mjs", Test it]
          falsifier: two words with the same count come out in the order of the text.
        - goal: The command
          tasks: [Add cli.mjs, Test it by running the command]
          falsifier: the command prints nothing for a text that has words.
          acceptance: true
          story: As a writer, I pipe in my draft and see the words that I use most.
      decisions: [No dependencies, Case is ignored, Ties go in alphabetical order]
      manual_checks: [The columns line up in a narrow terminal.]

  passes[0]/implement:
    summary: Added count() and its test.
    output: { done: [1, 2] }
    write:
      count.mjs: |
        import { words } from "./words.mjs";

        export function count(text) {
          const counts = {};
          for (const word of words(text.toLowerCase())) counts[word] = (counts[word] ?? 0) + 1;
          return counts;
        }
      count.check.mjs: |
        import assert from "node:assert/strict";
        import { test } from "node:test";
        import { count } from "./count.mjs";

        test("ignores case", () => {
          assert.equal(count("The cat, the hat").the, 2);
        });
  passes[0]/validate:
    summary: Case is ignored, so the falsifier does not hold. One word is miscounted.
    findings:
      - severity: warning
        problem: The word "constructor" is counted on top of the one that every object inherits.
        location: count.mjs:4
        why: Its count comes out as text.
        fix: Start from an object with no prototype.

  passes[1]/implement:
    summary: Added top() and its test.
    output: { done: [1, 2] }
    write:
      top.mjs: |
        export function top(counts, limit) {
          return Object.entries(counts).sort((a, b) => b[1] - a[1]).slice(0, limit);
        }
      top.check.mjs: |
        import assert from "node:assert/strict";
        import { test } from "node:test";
        import { top } from "./top.mjs";

        test("puts the most common word first", () => {
          assert.deepEqual(top({ a: 1, b: 2 }, 1), [["b", 2]]);
        });
  # The same finding twice is a stall.
  passes[1]/validate:
    - &ties
      summary: The falsifier holds.
      findings:
        - severity: critical
          problem: Words with the same count are not in alphabetical order.
          location: top.mjs:2
          why: The plan decides that they are.
          fix: Break ties by the word.
    - *ties
    - { summary: Ties are now alphabetical., findings: [] }
  passes[1]/validate/strategist:
    summary: Both attempts compare only the counts, so ties keep whatever order they came in.
    approach: Compare the words themselves when their counts are equal.
  passes[1]/validate/fix:
    - summary: Reversed the entries before sorting.
      write:
        top.mjs: |
          export function top(counts, limit) {
            return Object.entries(counts).reverse().sort((a, b) => b[1] - a[1]).slice(0, limit);
          }
    - summary: Ties are broken by the word.
      write:
        top.mjs: |
          export function top(counts, limit) {
            return Object.entries(counts).sort((a, b) => b[1] - a[1] || a[0].localeCompare(b[0])).slice(0, limit);
          }

  passes[2]/implement:
    summary: Added the command, and a test that runs it.
    output: { done: [1, 2] }
    write:
      cli.mjs: |
        import { readFileSync } from "node:fs";
        import { count } from "./count.mjs";
        import { top } from "./top.mjs";

        for (const [word, times] of top(count(readFileSync(0, "utf8")), 3)) console.log(`${times} ${word}`);
      cli.check.mjs: |
        import assert from "node:assert/strict";
        import { execFileSync } from "node:child_process";
        import { test } from "node:test";

        test("STORY-3: prints the top three words", () => {
          const printed = execFileSync(process.execPath, ["cli.mjs"], { input: "The dog, the cat, a bee" });
          assert.equal(String(printed), "2 the\n1 a\n1 bee\n");
        });

  clean-up/fix:
    summary: The counts now have no prototype.
    write:
      count.mjs: |
        import { words } from "./words.mjs";

        export function count(text) {
          const counts = Object.create(null);
          for (const word of words(text.toLowerCase())) counts[word] = (counts[word] ?? 0) + 1;
          return counts;
        }

  report:
    summary: The command prints the three most common words of its input.
    output:
      stories:
        - {
            tag: STORY-3,
            file: cli.check.mjs,
            proved: true,
            proof: It pipes a text into the command and reads its answer.,
          }
      kept:
        - { decision: 1, location: "cli.mjs:1" }
        - { decision: 2, location: "count.mjs:5" }
        - { decision: 3, location: "top.mjs:2" }
      changed: []
      gaps: [No test gives the command an empty text.]
expect:
  status: done
  calls:
    passes[0]/validate/fix: 0
    passes[1]/validate/fix: 2
    passes[1]/validate/strategist: 1
    clean-up/fix: 1
  prompts:
    passes[1]/validate/fix: Compare the words themselves
    clean-up/fix: constructor
