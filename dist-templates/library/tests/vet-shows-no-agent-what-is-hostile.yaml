description: A critical match ends the run before an agent reads it.
flow: vet
inputs: { target: "npm:left-pad" }
answers:
  screen/patterns: { findings: [{ severity: critical, problem: It sends credentials away }] }
expect:
  status: failed
  calls: { read: 0 }
