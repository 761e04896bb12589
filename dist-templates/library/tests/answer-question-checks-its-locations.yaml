description: A place that does not exist sends the answer back.
flow: answer-question
inputs: { task: What is wrong with the cache? }
answers:
  analyze/look:
    output:
      answer: It never expires.
      how: A map in memory.
      problems: [{ location: "cache.js:12", problem: Nothing is evicted }]
      advice: [{ choice: Add a size limit, trade_off: More misses }]
  analyze/grounded: [{ code: 1, stdout: "There is no cache.js:12." }, { code: 0 }]
expect:
  calls: { analyze/look: 2 }
  result: |-
    It never expires.

    How it works: A map in memory.

    Problem at cache.js:12: Nothing is evicted

    Advice: Add a size limit (More misses)
