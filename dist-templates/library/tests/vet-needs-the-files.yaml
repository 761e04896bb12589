description: What cannot be fetched has not been judged.
flow: vet
inputs: { target: skill }
answers:
  fetch: { code: 1, stdout: There is nothing at skill }
expect:
  status: failed
  path: [fetch, finally, finally/remove]
