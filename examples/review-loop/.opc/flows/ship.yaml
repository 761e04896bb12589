description: Makes a change, then fixes it until the tests and the reviewers pass it.
inputs:
  task: string
steps:
  - id: build
    agent: implementer
    prompt: ${{ inputs.task }}

  # The reviewers start once the tests pass. After each fix, everything is judged again.
  - id: check
    gate:
      checks:
        - id: verify
          gate: verify
        - id: review
          review: [backend, skeptic-owner]
    fix: implementer
