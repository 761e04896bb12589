flow: main
answers:
  plan: [{ output: { size: 2 } }, { output: { size: 3 } }]
  publish: [{ code: 1 }, { code: 0 }]
halts:
  publish: { choice: goto, target: plan }
expect:
  status: done
  path: [plan, build, test, publish, plan, build, test, publish]
  prompts: { build: Build 3 parts }
