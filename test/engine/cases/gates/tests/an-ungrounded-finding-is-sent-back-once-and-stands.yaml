flow: main
answers:
  ready/code/reader: { findings: [{ severity: critical, problem: Feels wrong }] }
expect:
  status: failed
  calls: { ready/code/reader: 2 }
  prompts: { ready/code/reader: 'has no "why"' }
