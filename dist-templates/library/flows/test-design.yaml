description: Has a role that did not build the work design its test cases. Changes nothing.
inputs:
  task: { type: string, description: What to do. }
  tier: { enum: [functional, polished, delightful], default: functional, description: How finished it must be. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
steps:
  - id: design
    agent: test-designer
    tags: [test]
    prompt: |
      Design test cases for the work done on the task below. If there are acceptance criteria, cover every one.

      ${{ vars.tiers[inputs.tier] }}
      ${{ inputs.tier == 'functional' ? '' : [
        'If the work adds or changes a graphical interface, begin with cases for these items. List one that the work does not touch under `skipped`, with the reason.',
        ...vars.checklist.filter((it) => ['warning', 'critical'].includes(it[inputs.tier])).map((it) => `- ${it.id}: ${it.item}`),
      ].join('\n') }}

      Task: ${{ inputs.task }}

      ${{ inputs.guidance }}

      ${{ inputs.context }}
    output:
      cases:
        min: 1
        max: 35
        type:
          - fields:
              steps: { type: string, description: "What to do, with the exact input." }
              expected: { type: string, description: What must be observed. }
              covers: { type: [string], default: [], description: "The criteria that it tests, such as OUT-1." }
              rival: { type: string, default: "", description: "The tempting wrong version that it catches, if any." }
      graphical: { type: boolean, default: false, description: Whether the work adds or changes a graphical interface. }
      skipped: { type: [{ fields: { id: string, reason: { type: string, min: 1 } } }], default: [] }
    expect:
      - that: (inputs.context.match(/\bOUT-\d+/g) ?? []).every((id) => output.cases.some((it) => it.covers.includes(id)))
        message: Every acceptance criterion (OUT-1, OUT-2 and so on) must be in the `covers` of some case.
      - that: >-
          inputs.tier == 'functional' ||
          !(output.graphical || change.files.some((file) => file.match(/\.(html?|s?css|[jt]sx|vue|svelte|astro)$/))) ||
          vars.checklist.every((it) => !['warning', 'critical'].includes(it[inputs.tier]) ||
          output.cases.some((one) => one.covers.includes(it.id)) || output.skipped.some((one) => one.id == it.id))
        message: The work has a graphical interface, so each listed item must be in the `covers` of a case, or `skipped`.
# `test-execute` looks for the CASE numbers in its `context`, and insists on a result for each.
result: |
  Test cases:
  ${{ steps.design.output.cases.map((it, i) => `- CASE-${i + 1}: ${it.steps} (Expected: ${it.expected})` + (it.rival && ` It must fail on this wrong version: ${it.rival}`)).join('\n') }}${{
    steps.design.output.skipped.map((it) => `\n- Skipped, ${it.id}: ${it.reason}`).join('') }}
