flow: main
answers:
  ready/code/reader: [{ findings: [{ severity: critical, problem: Feels wrong }] }, { blocked: Tired }]
expect: { status: failed, findings: [Feels wrong] }
