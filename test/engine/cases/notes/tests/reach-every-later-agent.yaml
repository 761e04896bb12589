flow: main
answers:
  plan/approve: { choice: approve, note: Leave the billing table alone }
  pick: { choice: careful, note: Add no dependency }
expect:
  prompts:
    build: [billing table, no dependency]
    check: billing table
