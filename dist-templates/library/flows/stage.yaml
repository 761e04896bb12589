description: One stage of `staged`. Gets a document written, then checks its form and its substance.
inputs:
  brief: { type: string, description: What the document must say. }
  file: { type: string, description: Its path. }
  sections: { type: [string], description: The headings that it must have. }
  mode: { enum: [work, teach], default: work, description: "Who writes: an agent (work) or you (teach)." }
steps:
  - id: draft
    if: inputs.mode == 'work'
    agent: author
    tags: [recall]
    prompt: |
      Write ${{ inputs.file }}, or revise it if it exists. Use these headings: ${{ inputs.sections.join(', ') }}.

      ${{ inputs.brief }}

  - id: by-hand
    if: inputs.mode == 'teach'
    ask: |
      Write ${{ inputs.file }}, with these headings: ${{ inputs.sections.join(', ') }}.

      ${{ inputs.brief }}

      Approve when it is ready to be judged.

  - id: judge
    tags: [review]
    since: flow
    gate:
      checks:
        # No test or review of code follows the last document, so its author must not touch any.
        - id: scope
          if: inputs.mode == 'work'
          scan: scope
          with:
            allow:
              - ${{ inputs.file }}
        - id: form
          scan: document
          with:
            file: ${{ inputs.file }}
            sections: ${{ inputs.sections }}
        - id: substance
          review: critic
          prompt: |
            Review ${{ inputs.file }} and no other file. Its writer was told:

            ${{ inputs.brief }}
    on:
      # This serves both modes: in `teach`, `draft` is skipped and the person is shown the findings.
      fail: draft
      iterate: { goto: draft, max: 1, exhausted: next }
