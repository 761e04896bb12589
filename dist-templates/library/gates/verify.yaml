description: The project's tests, linter, type checker and format check pass, and the change has no conflicts, secrets, weakened tests, silenced checks or stubs.
checks:
  # A command whose var is empty is left out, and the verdict says so.
  - id: tests
    run: ${{ vars.test }}
    timeout: ${{ vars.verify_timeout }}
    reuse: true
  - id: lint
    run: ${{ vars.lint }}
    timeout: ${{ vars.verify_timeout }}
    reuse: true
  - id: typecheck
    run: ${{ vars.typecheck }}
    timeout: ${{ vars.verify_timeout }}
    reuse: true
  - id: format
    if: vars.format_check != ''
    run: ${{ vars.format_check }}
    timeout: ${{ vars.verify_timeout }}
    reuse: true
  - id: conflicts
    scan: conflicts
  - id: secrets
    scan: secrets
  - id: weakened-tests
    scan: weakened-tests
  - id: silenced-checks
    scan: silenced-checks
    with:
      commands: ["${{ vars.test }}", "${{ vars.lint }}", "${{ vars.typecheck }}", "${{ vars.format_check }}"]
  - id: stubs
    scan: stubs
  # A suggestion is reported with the verdict but starts no fix: an agent should not choose its own test command.
  - id: has-tests
    assert: vars.test.trim() != ''
    severity: suggestion
    message: No tests were run, because vars.test is empty. Set it in .opc/opc.yaml.
