description: An implementer who deletes a test to get past it is sent back.
flow: build
inputs: { task: An empty list crashes the export }
vars: { test: npm test }
answers:
  kept-tests: [{ findings: [{ severity: critical, problem: The test of an empty list is gone }] }, { findings: [] }]
expect:
  status: done
  calls: { verify/tests: 2 }
  prompts: { implement: The test of an empty list is gone }
