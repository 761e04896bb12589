description: A branch that an earlier run built need not be built again.
flow: issue
inputs: { issue: "12" }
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
  branch: { stdout: { commits: 1, resumed: false } }
  begun: deliver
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
  calls: { triage: 0, build: 0, deliver/push: 1 }
