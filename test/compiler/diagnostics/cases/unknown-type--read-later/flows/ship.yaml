inputs:
  files: [sring]
steps:
  - agent: coder
    prompt: |
      ${{ inputs.files.map((file) => `- ${file}`).join('\n') }}
      ${{ vars.tiers[inputs.files[0]] }}
