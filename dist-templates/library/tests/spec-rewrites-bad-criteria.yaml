description: Criteria that break a rule are rewritten. A warning gets one rewrite, and is then reported.
flow: spec
inputs: { task: Add a --dry-run flag }
answers:
  write:
    output:
      outcomes: [{ outcome: A dry run deletes nothing, verification: npm test }]
      constraints: [No new dependency]
      out_of_scope: [Undo]
  check:
    - { findings: [{ severity: critical, problem: Outcome 1 cannot fail }] }
    - { findings: [{ severity: warning, problem: No outcome is about failure }] }
expect:
  status: done
  calls: { write: 3 }
  prompts: { write: [Outcome 1 cannot fail, A dry run deletes nothing] }
  findings: [No outcome is about failure]
