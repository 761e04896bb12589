description: The interview and the discussion reach the design, and a failure before release goes back to the build.
flow: full-stack
inputs: { task: Add a --dry-run flag, interview: true }
vars: { test: npm test }
answers:
  interview/prepare:
    output:
      tier: functional
      questions:
        - { question: "Who runs it?", assumption: Developers }
        - { question: "Is it released?", assumption: It is }
        - { question: "Do scripts read its output?", assumption: They do not }
  interview/answer:
    output:
      {
        answers: A cron job reads it,
        done: Nothing is deleted,
        verified: npm test,
        quality: One line a file,
        tier: polished,
      }
  discuss/product: { output: { points: [List what would go.] } }
  discuss/user: { output: { points: [Keep the exit codes.] } }
  discuss/doubts: { output: { points: [A prompt might do.] } }
  design/choose: { output: { approach: Plan first and then act, rejected: [A prompt], risks: [] } }
  build/spec/write:
    output:
      outcomes: [{ outcome: A dry run deletes nothing, verification: npm test }]
      constraints: [No new dependency]
      out_of_scope: [Undo]
  build/reviewers/pick: { output: { reviewers: [backend, devops] } }
  build/test-design/design:
    { output: { cases: [{ steps: Run with --dry-run, expected: No file is deleted, covers: [OUT-1] }] } }
  build/test-execute/execute:
    { output: { graphical: false, cases: [{ id: CASE-1, passed: true, observed: Every file is still there }] } }
  release/acceptance/judge:
    - { output: { outcomes: [{ id: OUT-1, met: false, proof: The flag is refused }] } }
    - { output: { outcomes: [{ id: OUT-1, met: true, proof: Ran it and nothing was deleted }] } }
expect:
  status: done
  calls: { design/choose: 1, build/build/implement: 2 }
  prompts:
    release/acceptance/judge: feel finished
    design/choose:
      [
        A cron job reads it,
        "Done means: Nothing is deleted",
        List what would go.,
        Keep the exit codes.,
        A prompt might do.,
      ]
    build/build/implement: [Plan first and then act, The flag is refused]
