description: Picks the reviewers that suit the change, two to five by an agent, or for a small change one by rule.
inputs:
  task: { type: string, default: "", description: What the change is meant to do. }
# A field of type `role` offers the read roles that are built, the project's own included. This list builds these too.
roles:
  - a11y
  - active-user
  - architect
  - backend
  - churned-user
  - compliance
  - dd-engineer
  - designer
  - devil-advocate
  - devops
  - engineer
  - frontend
  - investor
  - mobile
  - new-user
  - pm
  - security
  - user-simulator
steps:
  - id: pick
    if: change.lines == 0 || change.lines > vars.small_change
    agent: planner
    prompt: |
      Choose who should review the change; do not review it yourself. Skim it, and pick the roles whose angles fit what
      it touches and what could go wrong: two for a plain change, up to five for a wide or risky one. Include `security`
      if it handles untrusted input, permissions or secrets. Leave out `skeptic-owner`, who always takes part.

      If no files have changed and none are named for review, say that you are blocked: there is nothing to review.

      ${{ inputs.task && `Task: ${inputs.task}` }}
    output:
      reviewers: { type: [role], min: 2, max: 5 }
    # An answer that breaks a condition is sent back with the message.
    expect:
      - that: output.reviewers.every((role, i) => output.reviewers.indexOf(role) == i)
        message: Name each reviewer once.
result: >-
  ${{ steps.pick?.output.reviewers ?? [
    [inputs.task, ...change.files].join(' ')
      .match(/auth(?!or(?!i[sz]))|login|sign-?in|session|passw|token|secret|crypt|permission|secur|payment|sql|upload/i)
      ? 'security' : 'engineer'] }}
