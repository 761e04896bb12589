steps:
  - id: build
    agnet: coder
  - assert: steps.build.summary != ''
