description: The project's own tools find no duplication, excess complexity or dead code.
checks:
  # A command whose var is empty is left out. With all three left out, the gate is blocked and does not pass.
  - id: duplication
    run: ${{ vars.duplication }}
    reuse: true
  - id: complexity
    run: ${{ vars.complexity }}
    reuse: true
  - id: dead-code
    run: ${{ vars.dead_code }}
    reuse: true
