description: Makes a change, then fixes it until the page shows the right total in a browser.
inputs:
  task: string
services:
  shop:
    run: node server.mjs
steps:
  - id: build
    agent: implementer
    prompt: ${{ inputs.task }}

  # The server reads its files once. It is started again after each fix, so the browser never sees the old page.
  - id: browser
    run: node check-page.mjs
    uses: [shop]
    env:
      BASE_URL: ${{ services.shop.url }}
    fix: implementer
finally:
  - id: log
    run: echo "$VERDICT" > "$OPC_ARTIFACTS/verdict.txt"
    env:
      VERDICT: ${{ outcome.verdict }}
