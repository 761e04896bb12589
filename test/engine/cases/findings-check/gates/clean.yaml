inputs: { open: [finding] }
checks:
  - findings: ${{ inputs.open }}
