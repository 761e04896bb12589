description: Takes the deprecated substr() out of one package.
inputs:
  package: string
steps:
  # A codemod does the plain cases, for free.
  - id: codemod
    run: node codemod.mjs packages/${{ inputs.package }}

  - id: check
    gate:
      checks:
        - id: no-substr
          run: node codemod.mjs packages/${{ inputs.package }} --check
        - id: tests
          run: node --test packages/${{ inputs.package }}/index.check.mjs
    # An agent is called only for a package that needs one.
    fix: implementer
