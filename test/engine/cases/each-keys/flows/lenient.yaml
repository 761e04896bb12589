steps:
  - id: all
    each: [a]
    key: item
    steps: [{ id: lint, run: make lint, on: { fail: next } }]
  - { id: test, run: make test, on: { fail: all } }
