services:
  api: { run: make api }
  web:
    run: make web
    uses: api
    env: { API: "${{ services.api.url }}" }
steps:
  - id: try
    uses: web
    steps:
      - { id: look, agent: reader, prompt: "The API has port ${{ services.api.port }}." }
result: ${{ services.web.url }}
