description: One card of `staged`. Gets it built within its files, with evidence, and with more scrutiny if it is risky.
inputs:
  card: { type: string, description: "The card's text: what to build, and what proves it." }
  id: { type: string, default: card, pattern: '^[\w-]+$', description: Names its folder of evidence. }
  files: { type: [string], min: 1, description: Globs of the only files that it may touch. }
  mode: { enum: [work, teach], default: work, description: "Who builds: an agent (work) or you (teach)." }
state:
  attempts: { type: integer, default: 0 }
steps:
  - id: count
    set:
      attempts: ${{ state.attempts + 1 }}

  # The first attempt, and two repairs.
  - id: build
    if: inputs.mode == 'work' && state.attempts <= 3
    agent: implementer
    tags: [build, recall]
    prompt: &work |
      Build ${{ inputs.id }}, and no other card: ${{ inputs.card }}

      Touch only these files: ${{ inputs.files.join(', ') }}

      After your last edit, run the real system on this machine to show that the card works. Save the commands and
      their output in ${{ run.dir }}/${{ inputs.id }}/. Unit tests alone are not that evidence.

  # With no second vendor named, the run's own host answers.
  - id: second-vendor
    if: inputs.mode == 'work' && state.attempts > 3
    agent: implementer
    tags: [build, recall]
    via: ${{ vars.second_vendors }}
    prompt: *work

  - id: by-hand
    if: inputs.mode == 'teach'
    ask: *work

  - id: judge
    tags: [test]
    since: flow
    gate:
      checks:
        - id: verify
          gate: verify
        - id: scope
          scan: scope
          with:
            allow: ${{ inputs.files }}
        - id: evidence
          scan: artifacts
          with:
            files:
              - ${{ inputs.id }}/**
    on: &repair
      fail: { goto: count, max: 4 }

  - id: works
    review: validator
    tags: [review]
    prompt: |
      The claim: ${{ inputs.id }} is done, and the files in ${{ run.dir }}/${{ inputs.id }}/ show it working in the running
      system. Other cards are out of scope.

      ${{ inputs.card }}
    warnings: defer
    on: *repair

  # Risk is judged from what was built, not from what the card foresaw.
  - id: triage
    agent: security
    prompt: |
      Do not review the change; only say which sensitive areas it touches. Count an area when the change alters how it
      behaves, even indirectly. If in doubt, count it.
    output:
      areas:
        - enum: [sign-in, permissions, tenancy, payments, data-migration, removed-validation]

  - id: secure
    if: steps.triage.output.areas.length > 0
    gate: secure
    on:
      fail: { goto: count, max: 2 }

  - id: approve
    if: steps.triage.output.areas.length > 0
    ask: |
      ${{ inputs.id }} touches ${{ steps.triage.output.areas.join(', ') }}. Read the change to ${{ inputs.files.join(', ') }} and the evidence in
      ${{ run.dir }}/${{ inputs.id }}/. Do you accept it?
    on:
      # A rejection's note goes back to the builder as a finding.
      fail: count
# A step that a person skipped keeps its verdict.
result:
  proved: ${{ [steps.judge, steps.works, steps.secure, steps.approve].every((step) => !step || step.verdict == 'pass') }}
