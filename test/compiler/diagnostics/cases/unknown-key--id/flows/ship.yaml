steps:
  - name: build
    agent: coder
  - assert: steps.build.summary != ''
    on: { fail: build }
