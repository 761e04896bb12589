description: A failure whose lesson names its latest run is no news.
flow: learn
answers:
  past:
    stdout:
      findings:
        - { run: a, check: verify/tests, problem: The client is stale }
        - { run: a, check: review, problem: The client lacks a field }
        - { run: b, check: verify/tests, problem: The client is stale }
        - { run: c, check: verify/tests, problem: The client is stale }
  known: { stdout: "- [stale] Generate it (Last seen: c)\n" }
  group:
    output:
      failures: [{ name: stale, findings: [3, 4], trigger: Any, cause: Any, fix: Any, example: Any, rule: Any }]
expect:
  calls: { confirm: 0, remember: 0 }
