flow: main
answers:
  try/look/uses/api: { port: 4001 }
  try/look: { summary: Fine. }
expect:
  status: done
  result: http://127.0.0.1:3000
  prompts: { try/look: ["The API has port 4001.", "- web: http://127.0.0.1:3000"] }
