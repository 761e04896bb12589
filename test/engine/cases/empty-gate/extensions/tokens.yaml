attach: [review]
checks: [{ run: ./tokens.sh }]
