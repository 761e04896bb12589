inputs:
  task: string
  count: number
  files: [string]
  note: string?
steps:
  - assert: inputs.task = 'x'
  - assert: inputs.task in inputs.files
  - assert: inputs.task.trim
  - assert: len(inputs.files) > 0
  - assert: /^fix/.test(inputs.task)
  - assert: inputs.task.constructor
  - assert: inputs.files.some(({ length }) => length)
