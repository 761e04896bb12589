inputs:
  task: string
steps:
  - agent: coder
    prompt: $${{ inputs.task }} and ${{ `${inputs.task}!` }} are meant, and ${inputs.task} is not.
