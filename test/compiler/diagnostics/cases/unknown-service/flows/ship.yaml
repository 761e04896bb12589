services:
  app:
    run: npm start
steps:
  - run: npx playwright test
    uses: [ap]
    env:
      BASE_URL: ${{ services.app.url }}
