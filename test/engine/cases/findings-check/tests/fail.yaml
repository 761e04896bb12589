flow: main
answers:
  look: { output: { pages: [{ url: /cart, status: 404 }] } }
expect: { result: fail }
