checks:
  - { id: tests, run: make test }
  - { id: style, run: make style, severity: suggestion }
  - { id: lint, run: make lint, format: findings }
  - { id: docs, run: make docs, paths: ["docs/**"] }
  - { id: code, review: [reader] }
