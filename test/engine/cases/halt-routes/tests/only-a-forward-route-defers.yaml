flow: later
answers:
  look:
    - findings: [{ severity: warning, problem: First, why: It is slow., fix: Loop once. }]
    - findings: [{ severity: warning, problem: Second, why: It is slow., fix: Loop once. }]
expect: { result: 0, prompts: { build: First, mend/fix: Second } }
