description: A run that starts from a later pass, and whose proof does not run, is not done, whatever its reporter says.
flow: execute-plan
inputs: { plan: plan.md, from: 2 }
vars: { test: npm test }
answers:
  file:
    {
      stdout: "Pass 1: Parse. Falsifier: the flag is refused. Pass 2 (acceptance). Story: I preview a clean-up. Falsifier: a file is gone.",
    }
  read:
    output:
      passes:
        - { goal: Parse, tasks: [Add the flag, Document it], falsifier: the flag is refused }
        - {
            goal: Preview,
            tasks: [Skip deletes],
            falsifier: a file is gone,
            acceptance: true,
            story: I preview a clean-up,
          }
  passes/implement: { output: { done: [1] } }
  report:
    output: { stories: [{ tag: STORY-2, file: a.sh, proved: true, proof: It works }], kept: [], changed: [], gaps: [] }
  proofs/run: [{ code: 1, stdout: It crashes }, { code: 127, stdout: No such program }]
expect:
  status: failed
  calls: { passes/implement: 1, audit/fix: 1, audit/hollow: 2 }
  prompts: { passes/implement: Carry out pass 2, audit/fix: It crashes }
