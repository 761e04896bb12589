flow: main
answers:
  sub/look: { findings: [{ severity: critical, problem: Drops rows, why: Data is lost., fix: Keep them. }] }
expect:
  status: waiting
  waiting: { sub/look: verdict }
  calls: { sub/look/fix: 2, sub/look/strategist: 0 }
  prompts: { sub/look: The fixer says fixed }
