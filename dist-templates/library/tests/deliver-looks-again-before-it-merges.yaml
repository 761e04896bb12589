description: Whatever happens while it waits to merge is looked at first.
flow: deliver
inputs: { merge: true }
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
  seen: { stdout: { state: open, merge: ready, number: 7, base: main, head: c1 } }
  checks/look: { stdout: { checks: [{ name: test, state: passed }] } }
  pull: { stdout: { state: open, merge: ready, number: 7, base: main, head: c1 } }
  comments/list: { stdout: { comments: [] } }
  allowed:
    - { stdout: { state: open, merge: waiting, number: 7, base: main, head: c1, updated: later } }
    - { stdout: { state: open, merge: ready, number: 7, base: main, head: c1 } }
  base: { stdout: "0" }
  merge: [{ stdout: changed }, { code: 0 }]
expect:
  calls: { comments/list: 3, merge: 2 }
