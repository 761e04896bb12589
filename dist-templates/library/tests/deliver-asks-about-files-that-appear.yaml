description: A file that appears on the way is asked about, once. A credential in an earlier commit is not pushed.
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
  survey: [{ stdout: "" }, { stdout: notes.txt }]
  appeared: { stdout: notes.txt }
  untracked: leave
  history/secrets: { findings: [{ severity: critical, problem: A credential was added }] }
expect:
  waiting: history
  calls: { untracked: 1, survey: 2, push: 0 }
