description: A refused commit and a red check each go to the implementer. It does not merge.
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
  checks/look:
    - &red { stdout: { checks: [{ name: test, state: failed, log: "5" }] } }
    - *red
    - { stdout: { checks: [{ name: test, state: passed }] } }
  pull: { stdout: { state: open, merge: ready, number: 7, base: main, head: c1 } }
  comments/list: { stdout: { comments: [] } }
  commit: [{ code: 1, stderr: Subject too long }, { code: 0 }]
  mend: { output: { message: Fix it } }
  checks/logs/fetch: { stdout: The tax is missing }
expect:
  calls: { mend: 2, open: 1, merge: 0 }
  prompts: { mend: [Subject too long, The tax is missing] }
