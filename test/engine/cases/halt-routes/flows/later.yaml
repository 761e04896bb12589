steps:
  - { id: build, agent: coder }
  - id: look
    review: reader
    on:
      iterate: { goto: build, max: 1, exhausted: next, defer: true }
  - { id: put-off, assert: "deferred.map((it) => it.problem).join() == 'Second'" }
  - { id: mend, review: reader, fix: { agent: coder, first: "${{ deferred }}" } }
result: ${{ deferred.length }}
