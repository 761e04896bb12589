steps:
  - id: size
    ask: How many?
    output:
      count: integer
      unit: { enum: [rows, pages], default: rows }
  - id: build
    agent: coder
    prompt: Make ${{ steps.size.output.count + 1 }} ${{ steps.size.output.unit }}.
