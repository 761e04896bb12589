description: Splits a large request into units that cover all of it, and takes each through `build-verify`.
inputs:
  task: { type: string, description: What to do. }
  tier: { enum: [functional, polished, delightful], default: functional, description: How finished it must be. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
limits: { agents: 500, time: 12h }
# A fix loop that stalls, or an agent that is blocked, goes to this role before the run halts.
strategist: strategist
steps:
  # One role lists the scope and another splits it, so that nothing is left off the list for being hard to plan.
  - id: survey
    phase: Plan
    agent: pm
    prompt: |
      Survey the code that the task below touches. Then list its scope: every separate thing that it asks for, in its
      own words where you can. What you leave off this list will not be built.

      Task: ${{ inputs.task }}

      ${{ inputs.guidance }}

      ${{ inputs.context }}
    output:
      notes: { type: string, description: "What exists already, where it is, and how it is tested." }
      scope: { type: [string], min: 1 }

  - id: split
    phase: Plan
    agent: planner
    prompt: |
      Split the task below into units, in the order in which to build them. Each is built, reviewed and tested alone, so
      each must leave something that works. Use as few as will keep each small enough to review in one sitting.

      Task: ${{ inputs.task }}

      Scope items:
      ${{ steps.survey.output.scope.map((item, i) => `${i + 1}. ${item}`).join('\n') }}

      About the code: ${{ steps.survey.output.notes }}

      ${{ inputs.guidance }}
    output:
      units:
        min: 1
        max: 20
        type:
          - fields:
              task: { type: string, min: 1, description: "What to build, complete enough to stand alone." }
              covers: { type: [integer], min: 1, description: The numbers of the scope items that it delivers. }
    expect:
      - that: steps.survey.output.scope.every((item, i) => output.units.some((unit) => unit.covers.includes(i + 1)))
        message: |
          No unit covers these scope items:
          ${{ steps.survey.output.scope.filter((item, i) => !output.units.some((unit) => unit.covers.includes(i + 1))).join('\n') }}

  # Inside an item, "the change" is only what that item changed.
  - id: units
    each: steps.split.output.units
    as: unit
    max: 20
    steps:
      - id: unit
        flow: build-verify
        with:
          task: |
            ${{ unit.task }}

            This is unit ${{ index + 1 }} of ${{ steps.split.output.units.length }}. The rest of the request belongs to other units: do not build it, or report it as missing.
          tier: ${{ inputs.tier }}
          guidance: ${{ inputs.guidance }}
          context: |
            About the code: ${{ steps.survey.output.notes }}

            ${{ inputs.context }}

  # Units that pass one by one can still fail to add up.
  - id: whole
    phase: Accept
    tags: [review]
    gate:
      checks:
        - id: verify
          gate: verify
        # Only the reviewers' warnings are put off. Those of `verify`, such as a lost assertion, must be fixed.
        - id: scope
          gate:
            warnings: defer
            checks:
              - id: reviewers
                review: [auditor, skeptic-owner]
                prompt: |
                  The work was built in units, and each has been reviewed. Check only that they add up: that they work
                  together, and that they deliver all of this task. A part that is missing is a critical finding, even
                  if the list of scope items left it out.

                  Task: ${{ inputs.task }}

                  Scope items:
                  ${{ steps.survey.output.scope.map((item, i) => `${i + 1}. ${item}`).join('\n') }}
    fix: implementer
result: |
  Delivered:
  ${{ steps.survey.output.scope.map((item) => `- ${item}`).join('\n') }}
