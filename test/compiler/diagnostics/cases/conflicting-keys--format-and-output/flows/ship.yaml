steps:
  - run: ./lint.sh
    format: findings
    output: { count: integer }
