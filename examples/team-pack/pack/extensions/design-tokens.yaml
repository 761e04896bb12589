description: Tells builders the design tokens, and finds colours that bypass them.
attach: [build]
context:
  run: node "${{ vars.design_pack }}/scripts/brief.mjs"
  timeout: 30s
checks:
  - id: colours
    run: node "${{ vars.design_pack }}/scripts/raw-colours.mjs"
    format: findings
    paths: "**/*.css"
    timeout: 30s
