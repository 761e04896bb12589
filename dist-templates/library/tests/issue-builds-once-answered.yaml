description: With answers it is read again, built and delivered.
flow: issue
inputs: { issue: "12" }
vars: { issue_flow: build }
answers:
  repository/git: { stdout: "origin github.com:acme/shop" }
  repository/forge:
    {
      stdout:
        {
          url: "https://github.com/acme/shop",
          host: github.com,
          name: acme/shop,
          base: main,
          writable: true,
          method: squash,
        },
    }
  read:
    {
      stdout:
        {
          url: "https://github.com/acme/shop/issues/12",
          title: Wrong price,
          body: It is 10.,
          author: lead,
          open: true,
        },
    }
  comments/list: { stdout: { comments: [] } }
  comments/writers: { stdout: lead }
  branch: { stdout: { commits: 0, resumed: false } }
  triage:
    - { output: { questions: ["What should it be?"] } }
    - { output: { questions: [] } }
  answers: { choice: approve, note: Twelve }
  deliver/repository/git: { stdout: "origin github.com:acme/shop" }
  deliver/repository/forge:
    {
      stdout:
        {
          url: "https://github.com/acme/shop",
          host: github.com,
          name: acme/shop,
          base: main,
          writable: true,
          method: squash,
        },
    }
  deliver/describe:
    { output: { branch: price, message: Raise the price, title: Raise the price, description: It is 12. } }
  deliver/push: { stdout: { commit: c1 } }
  deliver/seen: { stdout: { state: open, merge: ready, number: 7, base: main, head: c1 } }
  deliver/checks/look: { stdout: { checks: [{ name: test, state: passed }] } }
  deliver/pull: { stdout: { state: open, merge: ready, number: 7, base: main, head: c1 } }
  deliver/comments/list: { stdout: { comments: [] } }
expect:
  calls: { read: 2, build/implement: 1, deliver/open: 1 }
  prompts: { build/implement: [Wrong price, Twelve] }
