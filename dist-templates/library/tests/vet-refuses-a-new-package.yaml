description: A package that is too new is not even fetched.
flow: vet
inputs: { target: "npm:left-pad" }
answers:
  listed: { findings: [{ severity: critical, problem: It is 3 days old }] }
expect:
  status: failed
  path: [listed, finally, finally/remove]
