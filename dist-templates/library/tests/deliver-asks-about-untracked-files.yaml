description: Nothing untracked is committed unasked.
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
  survey: { stdout: notes.txt }
expect:
  waiting: untracked
