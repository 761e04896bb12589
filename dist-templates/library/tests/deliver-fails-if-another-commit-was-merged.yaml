description: A merge of an unchecked commit is not reported as delivered.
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
  seen: { stdout: { state: open, merge: ready, number: 7, base: main, head: c1 } }
  checks/look: { stdout: { checks: [{ name: test, state: passed }] } }
  pull: { stdout: { state: merged, merge: ended, number: 7, base: main, head: c2 } }
expect:
  status: failed
  findings: [merged with another commit]
