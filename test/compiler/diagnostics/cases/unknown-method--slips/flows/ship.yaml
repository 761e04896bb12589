inputs:
  task: string
  count: number
  files: [string]
  note: string?
steps:
  - assert: inputs.files.sort().length > 0
  - assert: inputs.files.length() > 0
  - assert: inputs.task.startswith('fix')
