flow: gated
answers:
  check/look: { output: { ran: false } }
expect: { status: waiting, waiting: { check: blocked }, calls: { check/look: 3 }, findings: Run the tests. }
