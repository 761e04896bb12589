flow: main
answers:
  look: { output: { pages: [{ url: /cart, status: 200 }] } }
expect: { result: pass }
