flow: main
answers:
  test:
    - { code: 1, stdout: a }
    - { code: 1, stdout: b }
    - { code: 1, stdout: c }
    - { code: 1, stdout: d }
    - { code: 1, stdout: e }
    - { code: 1, stdout: f }
    - { code: 0 }
expect: { status: waiting, waiting: { test: stalled }, calls: { test/fix: 5 } }
