description: An unclear issue gets questions, and nothing is built.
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
          open: true,
        },
    }
  comments/list: { stdout: { comments: [] } }
  comments/writers: { stdout: lead }
  branch: { stdout: { commits: 0, resumed: false } }
  triage: { output: { questions: ["What should it be?"] } }
  answers: reject
expect:
  status: failed
  calls: { questions/post: 1, build: 0 }
