description: One idea under two names is sent back.
flow: explore-ideas
inputs: { task: Brainstorm ways to speed up search }
answers:
  brainstorm/explore:
    - output:
        approaches:
          - &index { name: Index, insight: Work at write time, pros: [Fast], cons: [Space], risks: [Stale] }
          - &cache { name: Cache, insight: Queries repeat, pros: [Simple], cons: [Cold], risks: [Stale] }
          - { name: Big cache, insight: Queries repeat, pros: [Simple], cons: [Cold], risks: [Memory] }
        ending: pick
        conclusion: Cache
    - output:
        approaches:
          [*index, *cache, { name: Stream, insight: Few read on, pros: [Quick], cons: [No count], risks: [Order] }]
        ending: question
        conclusion: Do users need a count?
expect:
  calls: { brainstorm/explore: 2 }
