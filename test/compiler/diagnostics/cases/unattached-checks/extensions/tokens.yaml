attach: [build]
checks:
  - run: ./token-lint.sh
