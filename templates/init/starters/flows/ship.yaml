# yaml-language-server: $schema=../dist/schemas/flow.schema.json
# This flow is yours to change. After an edit, `opc check` finds mistakes and `opc test` plays its scenarios.
description: Makes a change, then fixes it until the project's checks and the reviewers pass it.
inputs:
  task: string
steps:
  # Each agent starts fresh. `opc list roles` shows who there is.
  - id: build
    agent: implementer
    prompt: ${{ inputs.task }}

  # opc runs the checks and works out the verdict. Until they pass, `fix` gets the findings, three times at most.
  - id: check
    gate:
      checks:
        - id: verify # the commands under `vars` in opc.yaml, and scans of the change
          gate: verify
        - id: review # starts only once those pass
          review: [backend]
    fix: implementer
