description: Warnings need a person.
flow: vet
inputs: { target: "npm:left-pad" }
answers:
  listed: { findings: [{ severity: warning, problem: It is one slip away }] }
  screen/patterns: { findings: [{ severity: warning, problem: It runs a script when it is installed }] }
  read: { output: { reaches: [], findings: [{ severity: warning, problem: It reads the home folder }] } }
  unsure: reject
expect:
  status: failed
  path: [listed, fetch, screen, disarm, read, verdict, unsure, finally, finally/remove]
  prompts: { read: It runs a script when it is installed }
