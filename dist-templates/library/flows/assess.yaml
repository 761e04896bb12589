description: Writes down, from evidence, how existing code stands against the product's aims. You review the document.
inputs:
  task: { type: string, default: "", description: "What the product is for, or what you want from it next." }
  file: { type: string, default: docs/assessment.md, description: Where the assessment goes. }
  mode: { enum: [work, teach], default: work, description: "Who writes: an agent (work) or you (teach)." }
steps:
  # A suggestion never blocks: failing tests are something to report here.
  - id: baseline
    if: vars.test != ''
    run: ${{ vars.test }}
    timeout: ${{ vars.verify_timeout }}
    severity: suggestion

  - id: drift
    scan: drift
    severity: suggestion

  - id: write
    flow: stage
    with:
      mode: ${{ inputs.mode }}
      file: ${{ inputs.file }}
      sections: [Aims, Function, Interface, Risks, Test baseline]
      brief: |
        Assess the code as it is. Run it, and say for each aim whether the product meets it, in what it does and in its
        interface. Rank the risks of building on it. Propose no design. The aims: ${{ inputs.task || 'those that its own docs state.' }}

        ${{ steps.baseline ? `The tests: ${steps.baseline.findings[0]?.problem ?? `\`${vars.test}\` passed.\n${steps.baseline.stdout.slice(-2000)}`}` : 'No test command is set. Say what tests there are, if any.' }}

        ${{ steps.drift.findings.slice(0, 20).map((it) => `A scan reports, at ${it.location ?? 'no place'}: ${it.problem}`).join('\n') }}

  - id: sign-off
    if: inputs.mode == 'work'
    ask: Read ${{ inputs.file }}. Is that how the product stands?
    on:
      # A rejection's note goes back to the author as a finding.
      fail: write
result: The assessment is in ${{ inputs.file }}.
