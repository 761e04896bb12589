description: One that is closed after the push is not opened again.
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
  seen: { stdout: { state: closed, merge: ended, number: 7, base: main, head: c1 } }
expect:
  status: failed
  calls: { open: 1 }
