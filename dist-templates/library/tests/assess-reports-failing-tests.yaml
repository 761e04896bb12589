description: Failing tests and drift reach the author as facts, and a rejection goes back with its note.
flow: assess
vars: { test: npm test }
answers:
  baseline: { code: 1, stdout: 3 failing }
  drift: { findings: [{ severity: warning, problem: The version is 2.0 here, location: "VERSION:1" }] }
  sign-off: [{ choice: reject, note: Search is broken too }, approve]
expect:
  calls: { write/draft: 2 }
  prompts: { write/draft: [3 failing, The version is 2.0 here, Search is broken too] }
