description: Decides whether finished work can ship, by its checks, acceptance, an audit, a walk-through and its open debt. Changes nothing.
inputs:
  task: { type: string, description: What the release is meant to deliver. }
  tier: { enum: [functional, polished, delightful], default: functional, description: How finished it must be. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
steps:
  # The cheapest step comes first.
  - id: verify
    phase: Accept
    gate: verify
    tags: [test]
    warnings: defer
    on:
      fail: abort

  - id: acceptance
    phase: Accept
    flow: acceptance
    # An anchor (&) names a value, and an alias (*) uses it again.
    with: &brief
      task: ${{ inputs.task }}
      tier: ${{ inputs.tier }}
      guidance: ${{ inputs.guidance }}
      context: ${{ inputs.context }}
    on:
      fail: abort

  - id: audit
    phase: Audit
    flow: audit
    with:
      task: ${{ inputs.task }}
      guidance: ${{ inputs.guidance }}
    on:
      fail: abort

  - id: walk-through
    phase: Walk through
    flow: e2e
    with: *brief
    on:
      fail: abort

  # Last, so that it also sees what was skipped in this run.
  - id: debt
    phase: Debt
    scan: debt
    on:
      fail: next

  - id: accept-debt
    phase: Debt
    if: steps.debt.verdict != 'pass'
    ask: |
      Release with this security debt still open? It stays in the ledger either way.

      ${{ steps.debt.findings.map((found) => `- ${found.problem} ${found.why ?? ''}`).join('\n') }}
    on:
      fail: abort
result: |
  ${{ steps.acceptance.output }}
  ${{ steps.audit.output }}
  ${{ steps['walk-through'].output }}
