description: A conflict with the base is merged in, resolved, verified and pushed.
flow: deliver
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
  describe: { output: { branch: price, message: Raise the price, title: Raise the price, description: It is 12. } }
  push: { stdout: { commit: c1 } }
  seen:
    - { stdout: { state: open, merge: conflict, number: 7, base: main, head: c1 } }
    - { stdout: { state: open, merge: ready, number: 7, base: main, head: c1 } }
  checks/look: { stdout: { checks: [{ name: test, state: passed }] } }
  pull: { stdout: { state: open, merge: ready, number: 7, base: main, head: c1 } }
  comments/list: { stdout: { comments: [] } }
  sync: [{ code: 0 }, { stdout: "merged\nprice.txt" }, { code: 0 }]
  mend: { output: { message: Fix it } }
expect:
  calls: { mend: 1, push: 2 }
  prompts: { mend: "conflicts in: price.txt" }
