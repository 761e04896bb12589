description: With no remote, it fails at once.
flow: repository
answers:
  git: { code: 1, stdout: It has no remote. }
expect:
  status: failed
  calls: { forge: 0 }
