flow: closing
answers:
  work/build: [{ blocked: There is no such column }, { summary: Done }]
  work/build/strategist: { wall: invalid-plan, summary: The plan names a column that is gone }
expect:
  status: done
  calls: { plan: 2, work/finally/tell: 2 }
