inputs:
  files: string[]
steps:
  - assert: inputs.files.length > 0
