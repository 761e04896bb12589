flow: gated
answers:
  check/look:
    - { output: { ran: false }, findings: [{ severity: suggestion, problem: A long name }] }
    - { blocked: No time }
expect: { status: waiting, waiting: { check: blocked }, findings: [No time, A long name] }
