description: The first attempt forgets the quantities. The browser shows that, and one fix fixes it.
flow: ship
inputs:
  task: Show the total of the basket
answers:
  build:
    summary: The page now adds up the prices.
    write:
      basket.js: |
        const items = await (await fetch("/items")).json();
        const total = items.reduce((sum, { price }) => sum + price, 0);
        document.querySelector("#total").textContent = total.toFixed(2);
  # Only `opc test` uses this answer. `opc run --scenario` starts the real server and browser.
  browser:
    - { code: 1, stdout: 'The total should be 13.00, but the page shows "7.00".' }
    - { code: 0 }
  browser/fix:
    summary: Each price is now multiplied by its quantity.
    resolutions:
      - { finding: 1, status: fixed, note: The quantities were left out. }
    write:
      basket.js: |
        const items = await (await fetch("/items")).json();
        const total = items.reduce((sum, { price, quantity }) => sum + price * quantity, 0);
        document.querySelector("#total").textContent = total.toFixed(2);
expect:
  status: done
  path: [build, browser, finally, finally/log]
  calls: { browser/fix: 1 }
  prompts: { browser/fix: "shop: http://127.0.0.1:" }
