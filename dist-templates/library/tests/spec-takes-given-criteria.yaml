description: Criteria that pass are handed on unchanged.
flow: spec
inputs: { task: Add an export, criteria: "## Outcomes" }
expect:
  path: [given]
  result: "Acceptance criteria:\n## Outcomes\n\n\n"
