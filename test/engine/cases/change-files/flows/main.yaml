steps:
  - id: docs
    if: change.files.some(file => file.startsWith('docs/'))
    run: make docs
  - id: edit
    agent: coder
    expect: [{ that: change.files.length > 0, message: Change something. }]
  - id: named
    gate: small
  # An item of that name hides it.
  - id: shadow
    each: [first]
    as: change
    steps: [{ assert: change == 'first' }]
result: ${{ change.files }}
