inputs:
  times: { type: integer, default: -1 }
steps:
  - id: check
    assert: "'x'.repeat(inputs.times) != 'y'"
