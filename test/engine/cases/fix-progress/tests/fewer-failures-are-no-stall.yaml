flow: main
answers:
  build: { summary: Split the parser in two }
  tests:
    - { code: 1, stdout: "8 failed, 12 passed" }
    - { code: 1, stdout: "7 failed, 13 passed" }
    - { code: 1, stdout: "6 failed, 14 passed" }
    - { code: 1, stdout: "5 failed, 15 passed" }
    - { code: 1, stdout: "4 failed, 16 passed" }
    - { code: 1, stdout: "3 failed, 17 passed" }
    - { code: 1, stdout: "2 failed, 18 passed" }
    - { code: 1, stdout: "1 failed, 19 passed" }
    - { code: 0 }
expect: { status: done, calls: { tests/fix: 8 }, prompts: { tests/fix: "build: Split the parser in two" } }
