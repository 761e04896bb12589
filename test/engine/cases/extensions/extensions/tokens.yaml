attach: [review]
checks: [{ id: lint, run: ./tokens.sh, format: findings }]
