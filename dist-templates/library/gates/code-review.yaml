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
# Roles that are named only in an expression or a default must be listed to be built.
roles: [backend, security, skeptic-owner]
checks:
  - id: reviewers
    review: ${{ [...inputs.reviewers, 'skeptic-owner'] }}
    prompt: |
      Review the change from your own angle; other reviewers cover the rest. Read enough of the code around it to be
      sure of each finding.

      ${{ inputs.brief }}
