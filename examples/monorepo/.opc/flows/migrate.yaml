description: Takes the deprecated substr() out of one package.
inputs:
  package: string
steps:
  # A codemod does the plain cases, for free. It is safe to run again if its worker is lost.
  - id: codemod
    idempotent: true
    run: node codemod.mjs packages/"$PACKAGE"
    env:
      PACKAGE: ${{ inputs.package }}

  - id: check
    gate:
      checks:
        - id: no-substr
          run: node codemod.mjs packages/"$PACKAGE" --check
          env:
            PACKAGE: ${{ inputs.package }}
        - id: tests
          run: node --test packages/"$PACKAGE"/index.check.mjs
          env:
            PACKAGE: ${{ inputs.package }}
    # An agent is called only for a package that needs one.
    fix: implementer
