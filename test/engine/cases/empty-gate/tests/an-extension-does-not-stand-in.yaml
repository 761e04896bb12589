flow: extended
expect: { waiting: { check: blocked } }
