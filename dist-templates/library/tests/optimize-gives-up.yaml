description: With no progress it refines, changes strategy three times, and then fails.
flow: optimize
inputs: { task: Serve more requests a second, target: 200, better: higher }
vars: { test: npm test, measure: ./measure.sh, deploy: ./deploy.sh }
answers:
  baseline/command: { stdout: "100" }
  attempt/change: { output: { idea: Add a cache } }
  attempt/measure/command: { stdout: "100" }
  rethink/advise: { output: { strategy: Batch the queries } }
expect:
  status: failed
  calls: { attempt/change: 20, rethink/advise: 3 }
  prompts: { attempt/change: [refine the most promising one, "Follow this strategy: Batch the queries"] }
  findings: [The target of 200 was not reached]
