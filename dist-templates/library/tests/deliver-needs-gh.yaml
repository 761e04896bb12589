description: With no gh, no agent is called.
flow: deliver
answers:
  repository/git: { stdout: "origin github.com:acme/shop" }
  repository/forge: { code: 127 }
expect:
  status: failed
  calls: { describe: 0 }
  findings: [install gh]
