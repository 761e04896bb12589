description: Changes that break a test or measure worse are discarded, and the run ends at the target.
flow: optimize
inputs: { task: Make the bundle smaller, target: 80 }
vars: { test: npm test, measure: ./measure.sh, deploy: ./deploy.sh }
answers:
  baseline/command: { stdout: "Building\n100\n" }
  attempt/change: [{ output: { idea: Drop a module } }, { output: { idea: Inline it } }, { output: { idea: Minify } }]
  attempt/verify/verify/tests: [{ code: 1, stdout: 1 failing }, { code: 0 }]
  attempt/measure/command: [{ stdout: "110" }, { stdout: "79.5" }]
expect:
  status: done
  calls: { attempt/change: 3, attempt/honest: 1 }
  prompts: { attempt/change: ["Discarded: Drop a module", "Discarded: Inline it (It measured 110"] }
