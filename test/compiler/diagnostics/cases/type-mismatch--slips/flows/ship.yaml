inputs:
  task: string
  count: number
  files: [string]
  note: string?
steps:
  - assert: inputs.count == '3'
  - assert: inputs.files > 0
  - assert: inputs.files == []
  - assert: inputs.note != null
  - assert: inputs.task.slice('1') == ''
  - review: ${{ inputs.files }}
  - flow: part
    with:
      count: ${{ inputs.task }}
      name: 12
