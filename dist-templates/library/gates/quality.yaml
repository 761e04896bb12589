description: The project's own tools find no duplication, excess complexity or dead code.
checks:
  - id: duplication
    run: ${{ vars.duplication }}
  - id: complexity
    run: ${{ vars.complexity }}
  - id: dead-code
    run: ${{ vars.dead_code }}
  # With all three left out, this gate would pass without having looked.
  - id: has-tools
    assert: (vars.duplication + vars.complexity + vars.dead_code).trim() != ''
    message: Nothing was checked. Set vars.duplication, vars.complexity or vars.dead_code in .opc/opc.yaml.
