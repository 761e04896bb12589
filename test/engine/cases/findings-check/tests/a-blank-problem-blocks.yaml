flow: main
answers:
  look: { output: { pages: [{ url: "", status: 500 }] } }
expect: { status: waiting, waiting: { grade: blocked }, findings: "findings[0].problem" }
