description: It pushes to no other repository than the one that gets the pull request.
flow: repository
answers:
  git: { stdout: "origin github.com:not-acme/shop" }
  forge:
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
  findings: [No git remote pushes to]
