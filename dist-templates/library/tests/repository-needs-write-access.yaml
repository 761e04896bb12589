description: A rate limit is waited out. Read access is not enough.
flow: repository
answers:
  git: { stdout: "origin github.com:acme/shop" }
  forge:
    - { code: 1, stderr: API rate limit exceeded }
    - {
        stdout:
          {
            url: "https://github.com/acme/shop",
            host: github.com,
            name: acme/shop,
            base: main,
            writable: false,
            method: squash,
          },
      }
expect:
  status: failed
  findings: [no write access]
