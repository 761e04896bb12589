description: One broken rule fails the page.
flow: visual
inputs: { pages: ["http://127.0.0.1:3000/"], checklist: true }
answers:
  browser: { stdout: { findings: [], pages: [{ url: "http://127.0.0.1:3000/", screenshots: [page-1-1440.png] }] } }
  judge:
    output:
      rules:
        - { rule: object, broken: false, seen: Fine }
        - { rule: in-place, broken: false, seen: Fine }
        - { rule: create, broken: false, seen: Fine }
        - { rule: words, broken: false, seen: Fine }
        - { rule: switch, broken: false, seen: Fine }
        - { rule: lightest, broken: false, seen: Fine }
        - { rule: empty, broken: false, seen: Fine }
        - { rule: hero, broken: true, seen: Five buttons }
        - { rule: tokens, broken: false, seen: Fine }
expect:
  status: failed
  findings: [Five buttons]
