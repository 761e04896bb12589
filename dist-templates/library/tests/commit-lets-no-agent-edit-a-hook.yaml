description: An agent that gets past a hook by editing another file halts the run.
flow: commit
inputs: { message: Add a flag }
vars: { test: npm test }
answers:
  commit: { code: 1, stderr: The linter fails }
  refused/mend: { output: { message: Add a flag } }
  refused/kept-to-its-files: { findings: [{ severity: critical, problem: .husky/pre-commit may not change }] }
expect:
  waiting: refused
  calls: { commit: 1 }
