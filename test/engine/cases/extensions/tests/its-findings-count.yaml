flow: main
answers:
  look/tokens/lint: { stdout: [{ severity: critical, problem: Raw colour }] }
expect: { status: failed, findings: [Raw colour] }
