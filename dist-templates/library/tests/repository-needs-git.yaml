description: With no git, it fails and does not halt.
flow: repository
answers:
  git: { code: 127 }
expect:
  status: failed
