attach: [build]
context: { run: ./brief.sh }
