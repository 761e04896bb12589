description: Code grades what the reader reports.
flow: vet
inputs: { target: "npm:left-pad" }
answers:
  read: { output: { reaches: [], findings: [{ severity: critical, problem: It uploads each prompt }] } }
expect:
  status: failed
  findings: It uploads each prompt
