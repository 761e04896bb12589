flow: advisory
answers:
  look/reader: { output: { score: 1 } }
  look/thinker: { blocked: No browser }
expect: { result: none }
