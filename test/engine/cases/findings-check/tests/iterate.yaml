flow: main
answers:
  look: { output: { pages: [{ url: /cart, status: 301 }] } }
expect: { result: iterate }
