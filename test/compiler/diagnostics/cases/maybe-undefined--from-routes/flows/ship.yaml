steps:
  - id: plan
    agent: reader
    output:
      size: { enum: [small, large] }
    on: { blocked: next }
  - id: build
    agent: coder
    prompt: ${{ steps.plan.output.size }} ${{ steps.tests.stdout }}
  - id: tests
    run: npm test
    on: { fail: build, iterate: last }
  - id: lint
    run: npm run lint
  - id: last
    assert: steps.lint.code == 0
