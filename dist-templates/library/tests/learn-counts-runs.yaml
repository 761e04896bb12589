description: Code counts the runs of each failure. One that its lesson did not prevent gets a rule.
flow: learn
answers:
  past:
    stdout:
      findings:
        - { run: a, check: verify/tests, problem: The client is stale }
        - { run: a, check: review, problem: The client lacks a field }
        - { run: b, check: verify/tests, problem: The client is stale }
        - { run: c, check: verify/tests, problem: The client is stale }
  known: { stdout: "- [stale] Generate it (Last seen: b)\n" }
  group:
    output:
      failures:
        - &stale
          name: stale
          findings: [1, 3, 4]
          trigger: The schema changes.
          cause: The client is generated.
          fix: Generate it.
          example: client.js
          rule: A test that compares it with the schema.
        - { <<: *stale, name: one-run, findings: [1, 2] }
        - { <<: *stale, name: refuted, findings: [2, 3] }
  confirm: { output: { true_ones: [stale, one-run] } }
expect:
  calls: { remember: 1 }
  result: "stale came up in 3 runs, and again since its lesson was written. Proposed rule: A test that compares it with the schema."
