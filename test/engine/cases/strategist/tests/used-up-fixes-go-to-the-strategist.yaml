flow: main
answers:
  sub/look: { findings: [{ severity: critical, problem: Drops rows, why: Data is lost., fix: Keep them. }] }
  sub/look/strategist: { approach: Copy the rows first }
expect:
  status: waiting
  waiting: { sub/look: verdict }
  calls: { sub/look/fix: 5, sub/look/strategist: 3, sub/look: 6 }
  prompts: { sub/look: The fixer says fixed, sub/look/fix: Copy the rows first }
