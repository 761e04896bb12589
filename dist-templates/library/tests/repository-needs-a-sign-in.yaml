description: A refusal that is no rate limit is not tried again.
flow: repository
answers:
  git: { stdout: "origin github.com:acme/shop" }
  forge: { code: 4, stderr: Not signed in }
expect:
  status: failed
  calls: { forge: 1 }
  findings: [gh auth login]
