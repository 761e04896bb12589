description: The project's own tools find no duplication, excess complexity, dead code, import cycle or breach of a layer.
checks:
  # With all four vars empty, the gate is blocked and does not pass.
  - id: duplication
    if: vars.duplication != ''
    run: ${{ vars.duplication }}
    reuse: true
  - id: complexity
    if: vars.complexity != ''
    run: ${{ vars.complexity }}
    reuse: true
  - id: dead-code
    if: vars.dead_code != ''
    run: ${{ vars.dead_code }}
    reuse: true
  - id: structure
    if: vars.structure != ''
    run: ${{ vars.structure }}
    reuse: true
