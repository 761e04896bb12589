description: An unfinished task is sent back, a stall goes to the strategist, and a deferred warning is fixed at the end.
flow: execute-plan
inputs: { plan: plan.md, spec: spec.md }
vars: { test: npm test }
answers:
  file:
    {
      stdout: "Pass 1: Parse. Falsifier: the flag is refused. Pass 2 (acceptance). Story: I preview a clean-up. Falsifier: a file is gone.",
    }
  read:
    output:
      decisions: [No dependencies]
      passes:
        - { goal: Parse, tasks: [Add the flag, Document it], falsifier: the flag is refused }
        - {
            goal: Preview,
            tasks: [Skip deletes],
            falsifier: a file is gone,
            acceptance: true,
            story: I preview a clean-up,
          }
  passes[0]/implement: [{ output: { done: [1] } }, { output: { done: [1, 2] } }]
  passes[0]/validate:
    { findings: [{ severity: warning, problem: The help text has a typo, why: It misleads, fix: Correct it }] }
  passes[1]/implement: { output: { done: [1] } }
  passes[1]/validate:
    - &gone {
        findings:
          [{ severity: critical, problem: The cache is gone, why: A dry run loses data, fix: Guard that delete }],
      }
    - *gone
    - { findings: [] }
  passes[1]/validate/strategist: { approach: Send every delete through one function }
  report:
    - output:
        stories: &stories [{ tag: STORY-2, file: preview.sh, proved: true, proof: It lists the files }]
        kept: []
        changed: []
        gaps: []
    - output: { stories: *stories, kept: [{ decision: 1, location: "package.json:1" }], changed: [], gaps: [] }
  closing/quality:
    - { findings: [{ severity: warning, problem: Two functions parse flags, why: They will differ, fix: Keep one }] }
    - { findings: [] }
expect:
  status: done
  calls: { "passes[0]/implement": 2, "passes[0]/validate/fix": 0, "passes[1]/validate/fix": 2, clean-up/fix: 1 }
  prompts:
    passes[1]/validate: a file is gone
    passes[1]/validate/fix: Send every delete through one function
    clean-up/fix: The help text has a typo
    passes/implement: [spec.md says what the plan is for, print the tag STORY-2]
    closing/fix: Two functions parse flags
    report: Put the number of each decision
