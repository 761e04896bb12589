description: A branch whose pull request was merged does not get another.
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
  here: { stdout: price }
  found: { stdout: { state: merged, merge: ended, number: 7, base: main, head: c1 } }
  survey: { code: 1 }
expect:
  status: failed
  calls: { push: 0 }
