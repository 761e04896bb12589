flow: gated
answers:
  check/look:
    - { output: { ran: false }, findings: [{ severity: critical, problem: A leak, why: It leaks., fix: Close it. }] }
    - { output: { ran: true }, findings: [] }
expect: { status: waiting, waiting: { check: verdict }, findings: A leak }
