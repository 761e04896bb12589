flow: main
answers:
  outer/inner/look:
    findings: [{ severity: warning, problem: Slow, why: It loops twice., fix: Loop once. }]
expect:
  status: done
  path: [outer, outer/inner, outer/inner/look, rescue]
  prompts: { rescue: Fix outer/inner/look }
