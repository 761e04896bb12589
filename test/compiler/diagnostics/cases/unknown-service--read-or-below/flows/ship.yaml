services:
  web: { run: npm start, uses: api }
  api: { run: npm run api }
steps:
  - run: npx playwright test
    uses: web
    env:
      BASE_URL: ${{ services.wbe.url }}
      API: ${{ services.api.address }}
