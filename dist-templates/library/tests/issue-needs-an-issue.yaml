description: An issue that cannot be read fails the run.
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
  read: { code: 1, stderr: HTTP 404 }
expect:
  status: failed
