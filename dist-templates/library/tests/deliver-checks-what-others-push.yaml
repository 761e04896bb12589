description: A pass of one commit does not count for the next, nor on a base that has moved.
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
  push: [{ stdout: { commit: c1 } }, { stdout: { commit: c2 } }]
  seen: { stdout: { state: open, merge: ready, number: 7, base: main, head: c1 } }
  checks/look: { stdout: { checks: [{ name: test, state: passed }] } }
  pull: { stdout: { state: open, merge: ready, number: 7, base: main, head: c2 } }
  comments/list: { stdout: { comments: [] } }
  allowed: { stdout: { state: open, merge: ready, number: 7, base: main, head: c2 } }
  base: [{ stdout: "1" }, { stdout: "0" }]
  sync: [{ code: 0 }, { stdout: merged }, { code: 0 }]
expect:
  calls: { checks/required: 3, merge: 1 }
