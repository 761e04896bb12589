services:
  app:
    run: npm start
steps:
  - run: npx playwright test
    env:
      BASE_URL: ${{ services.app.url }}
