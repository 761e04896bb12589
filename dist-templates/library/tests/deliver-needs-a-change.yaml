description: With nothing to deliver, no agent is called.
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
  work: { code: 1 }
expect:
  status: failed
  calls: { describe: 0 }
