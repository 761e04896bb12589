description: No agent sees a text by somebody without write access until a person approves it.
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
          author: reporter,
          open: true,
        },
    }
  comments/list: { stdout: { comments: [] } }
  comments/writers: { stdout: lead }
  trust: reject
expect:
  status: failed
  calls: { triage: 0 }
