inputs:
  branch: string
steps:
  - run: git switch ${{ inputs.branch }}
