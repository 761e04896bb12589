description: Independent reviewers, always with skeptic-owner among them, find nothing that must change.
inputs:
  reviewers:
    type: [role]
    default: [backend, security]
    description: Who reviews, besides skeptic-owner.
  brief:
    type: string
    default: ""
    description: What the change is meant to do.
  tier: { enum: [functional, polished, delightful], default: functional, description: How finished it must be. }
# Roles that are named only in an expression or a default must be listed to be built.
roles: [backend, security, skeptic-owner]
checks:
  - id: reviewers
    review: ${{ [...inputs.reviewers, 'skeptic-owner'] }}
    prompt: |
      Review the change${{ inputs.reviewers.length > 0 ? ' from your own angle; other reviewers cover the rest' : '' }}.

      - Learn the intent first: the brief below, if there is one, the project's instructions and its last 20 commits.
        Respect the decisions and conventions that they show.
      - Read every changed file and the code around it. In your summary name those files, the edge cases that you tried,
        and up to three questions that you could not settle.
      - Explain anything odd in the output of what you run. After a fix, try again what had failed.
      - Give each finding's root cause, and what happens if it is ignored. In doubt, take the milder severity; if over
        half of several findings are critical, weigh them again.
      - A feature that is broken on one of the platforms that ship is critical. Say what each platform does.

      ${{ vars.tiers[inputs.tier] }}
      ${{ inputs.tier == 'functional' ? '' : [
        'If the change adds or alters a graphical interface, check the items below that it touches. For these, a gap has the severity shown, whatever your role says:',
        ...vars.checklist.filter((it) => it[inputs.tier] != 'none').map((it) => `- ${it.item} (${it[inputs.tier]})`),
      ].join('\n') }}

      ${{ inputs.brief }}
