flow: main
answers:
  tests:
    - { code: 1, stdout: "1 failed" }
    - { code: 1, stdout: "2 failed" }
    - { code: 1, stdout: "3 failed" }
    - { code: 1, stdout: "4 failed" }
    - { code: 1, stdout: "5 failed" }
    - { code: 1, stdout: "6 failed" }
expect: { status: waiting, waiting: { tests: stalled }, calls: { tests/fix: 5 } }
