description: A closed issue is not built.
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
          open: false,
        },
    }
expect:
  status: failed
  findings: [not an open issue]
