flow: main
answers:
  ready/tests: { timedOut: true }
expect:
  status: waiting
  findings: ["was ended after 600 seconds. If it needs longer, raise its `timeout` and start a new run."]
