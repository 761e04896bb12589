attach: [biuld]
context:
  run: cat DESIGN.md
