description: Nothing starts where a commit would take in the user's own edits.
flow: loop
inputs: { task: Add --dry-run }
vars: { test: npm test }
answers:
  preflight: { code: 1, stdout: Commit or stash these edits }
expect:
  status: failed
  path: [preflight]
