inputs:
  files: [string]
steps:
  - assert: inputs.files.contains('README.md')
