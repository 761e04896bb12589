flow: replan
answers:
  plan: [{ summary: Index the name column }, { summary: Index the id }]
  sub/build: [{ blocked: There is no such column }, { summary: Done }]
  sub/build/strategist: { wall: invalid-plan, summary: The plan names a column that is gone }
expect:
  status: done
  path: [plan, sub, sub/build, plan, sub, sub/build, sub/look]
  prompts:
    plan: [The plan names a column that is gone, Index the name column]
    sub/build: '{"blocked":"There is no such column"'
