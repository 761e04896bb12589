steps:
  - id: look
    review: [reader, thinker]
    output: { read: [string] }
    expect:
      - that: change.files.every((file) => output.read.includes(file))
        message: Read every changed file.
result: ${{ steps.look.output.map((answer) => answer.read.length) }}
