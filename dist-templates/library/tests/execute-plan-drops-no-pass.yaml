description: A reading of the plan that leaves out a pass is sent back, and a pass that deletes a test must restore it.
flow: execute-plan
inputs: { plan: plan.md }
vars: { test: npm test }
answers:
  file: { stdout: "## Pass 1\nFalsifier: the flag is refused\n## Pass 2\nFalsifier: a file is gone\n" }
  read:
    - output:
        passes:
          - &first { goal: Parse, tasks: [Add the flag], falsifier: the flag is refused }
    - output:
        passes:
          - *first
          - { goal: Preview, tasks: [Skip deletes], falsifier: a file is gone }
  passes/implement: { output: { done: [1] } }
  passes[1]/kept-tests: [{ findings: [{ severity: critical, problem: The flag's test is gone }] }, { findings: [] }]
  report: { output: { stories: [], kept: [], changed: [], gaps: [] } }
expect:
  status: done
  calls: { read: 2, passes/implement: 2, passes/kept-tests/fix: 1 }
