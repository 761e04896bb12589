description: The same number here would be another issue.
flow: issue
inputs: { issue: "https://github.com/acme/shop-two/issues/12" }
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
expect:
  status: failed
  calls: { read: 0 }
