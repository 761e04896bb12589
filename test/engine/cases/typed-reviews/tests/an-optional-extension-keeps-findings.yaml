flow: extended
answers:
  check/second-look/look:
    - { output: { ran: false }, findings: [{ severity: critical, problem: A leak, why: It leaks., fix: Close it. }] }
    - { blocked: No time }
expect: { status: waiting, waiting: { check: verdict }, findings: A leak }
