inputs:
  path: string
  note: string
steps:
  - run: |
      cat '${{ inputs.path }}'
      echo "Note: ${{ inputs.note }}s"
