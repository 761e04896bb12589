# yaml-language-server: $schema=../dist/schemas/scenario.schema.json
# `opc test` plays the flow with these answers in the place of agents and commands. What is not named here succeeds.
description: A reviewer finds a fault, one fix fixes it, and the second review passes.
flow: ship
inputs:
  task: Add a --dry-run flag
answers:
  build: { summary: Added the flag. }
  check/review/backend: # one answer for each round
    - findings:
        - severity: critical
          problem: A dry run still deletes the cache.
          why: People use the flag to be safe.
          fix: Skip the delete when the flag is set.
    - findings: []
expect:
  status: done
  path: [build, check]
  calls: { check/fix: 1 }
  prompts: { check/fix: still deletes the cache }
