description: Nothing is built until a person approves a mock that meets the checklist.
flow: reproduce-design
inputs: { task: The shop }
vars: { serve: npm start }
answers:
  mock/drawn: [{ findings: [{ severity: critical, problem: No file }] }, { findings: [] }]
  mock/visual/browser:
    - {
        stdout:
          {
            findings: [{ severity: warning, problem: The text is 9 px }],
            pages: [{ url: "http://127.0.0.1:3000/", screenshots: [page-1-1440.png] }],
          },
      }
    - { stdout: { findings: [], pages: [{ url: "http://127.0.0.1:3000/", screenshots: [page-1-1440.png] }] } }
  mock/visual/judge:
    output:
      rules:
        - { rule: object, broken: false, seen: Fine }
        - { rule: in-place, broken: false, seen: Fine }
        - { rule: create, broken: false, seen: Fine }
        - { rule: words, broken: false, seen: Fine }
        - { rule: switch, broken: false, seen: Fine }
        - { rule: lightest, broken: false, seen: Fine }
        - { rule: empty, broken: false, seen: Fine }
        - { rule: hero, broken: false, seen: Fine }
        - { rule: tokens, broken: false, seen: Fine }
  mock/approve: { choice: reject, note: Less blue }
expect:
  waiting: mock/approve
  calls: { build: 0 }
  prompts: { mock/draw: [No file, The text is 9 px, Less blue] }
