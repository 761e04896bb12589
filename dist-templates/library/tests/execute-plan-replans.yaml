description: After a re-plan, the passes that passed stay built and their warnings are still fixed.
flow: execute-plan
inputs: { plan: plan.md }
vars: { test: npm test }
answers:
  file: { stdout: "Falsifier: the flag is refused. Falsifier: a file is gone." }
  read:
    - output:
        passes:
          - &first { goal: Parse, tasks: [Add the flag], falsifier: the flag is refused }
          - { goal: Preview, tasks: [Use the trash API], falsifier: a file is gone }
    - output: { passes: [*first, { goal: Preview, tasks: [Skip deletes], falsifier: a file is gone }] }
  passes[0]/implement: { output: { done: [1] } }
  passes[0]/validate:
    { findings: [{ severity: warning, problem: The help text has a typo, why: It misleads, fix: Correct it }] }
  passes[1]/implement: [{ blocked: There is no such API }, { blocked: Which deletes? }, { output: { done: [1] } }]
  passes[1]/implement/strategist:
    - { summary: The API does not exist, wall: invalid-plan }
    - { summary: Caches may or may not count, wall: architectural-call }
  replan: [approve, { choice: approve, note: Caches count too }]
  report: { output: { stories: [], kept: [], changed: [], gaps: [] } }
expect:
  calls: { "passes[0]/implement": 1, "passes[1]/implement": 3 }
  prompts: { "passes[1]/implement": [Skip deletes, Caches count too], clean-up/fix: The help text has a typo }
