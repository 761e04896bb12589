flow: main
answers:
  ready/tests: { timedOut: true }
expect: { status: failed, findings: [was ended after 600 seconds] }
