description: Without a sign-in, no agent is called.
flow: issue
inputs: { issue: "12" }
answers:
  repository/git: { stdout: "origin github.com:acme/shop" }
  repository/forge: { code: 4 }
expect:
  status: failed
  calls: { triage: 0 }
