steps:
  - { id: lint, run: make lint, format: findings, warnings: defer }
