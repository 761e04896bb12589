steps:
  - { id: lint, run: make lint, format: sarif }
