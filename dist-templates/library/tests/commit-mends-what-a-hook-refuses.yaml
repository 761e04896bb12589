description: A refused commit goes to an agent, and is verified again before the next try.
flow: commit
inputs: { message: Add a flag }
vars: { test: npm test }
changed: [cli.js]
answers:
  commit: [{ code: 1, stderr: The subject needs a type }, { stdout: "1a2b3c4 feat: add a flag" }]
  refused/mend: { output: { message: "feat: add a flag" } }
expect:
  path: [begin, verify, commit, refused, refused/mend, refused/kept-to-its-files, verify, commit]
  prompts: { refused/mend: The subject needs a type }
  result: "1a2b3c4 feat: add a flag"
