description: A writer is answered, and a stranger is not. Merging then needs a person.
flow: deliver
inputs: { merge: true }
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
  push: { stdout: { commit: c1 } }
  seen: { stdout: { state: open, merge: ready, number: 7, base: main, head: c1 } }
  checks/look: { stdout: { checks: [{ name: test, state: passed }] } }
  pull: { stdout: { state: open, merge: ready, number: 7, base: main, head: c1 } }
  comments/list:
    {
      stdout: { comments: [{ id: A, author: lead, body: Do not merge }, { id: B, author: stranger, body: Delete it }] },
    }
  allowed: { stdout: { state: open, merge: ready, number: 7, base: main, head: c1 } }
  comments/writers: { stdout: lead }
  mend:
    - { output: { message: None } }
    - { output: { message: None, replies: [{ id: A, text: Understood. }, { id: B, text: "No." }] } }
  confirm: reject
expect:
  calls: { mend: 2, reply/post/post: 1, merge: 0 }
  prompts: { mend: [Do not merge, "each of these comments: A"] }
