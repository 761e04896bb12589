checks:
  - id: lint
    run: ${{ vars.lint }}
  - scan: secrets
