flow: closing
answers:
  work/finally/tell: [{ blocked: There is no such channel }, { summary: Told }]
  work/finally/tell/strategist: { wall: invalid-plan, summary: The plan names a channel that is gone }
expect:
  status: done
  calls: { plan: 2 }
