description: No secrets, doubtful dependencies, weakened tests, analyser findings or holes in the logic.
# When this gate halts a run, no strategist is asked, and only a person who accepts the risk can skip it.
security: true
checks:
  - id: secrets
    scan: secrets
  - id: dependencies
    scan: dependencies
  - id: weakened-tests
    scan: weakened-tests
  - id: sast
    run: ${{ vars.sast }}
    reuse: true
  # Reviews start only once the checks above have nothing critical.
  - id: logic
    review: [security, skeptic-owner]
    via: ${{ vars.second_vendors }}
    prompt: |
      Scans have looked for known patterns. Look for the faults of logic that they cannot see:

      - an action that happens before, or without, the check that authorises it
      - a boundary that is off by one, or an empty, negative or huge value that gets through
      - a retry or a repeated request that takes effect twice
      - a failure that leaves access open or data half-written
      - a comment, name or document that claims a protection which the code does not give
