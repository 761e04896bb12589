flow: main
answers:
  plan: { output: { size: 2 } }
  publish: { code: 1, stderr: no such registry }
halts:
  publish: { choice: skip, note: Published by hand }
expect: { status: done, findings: [no such registry] }
