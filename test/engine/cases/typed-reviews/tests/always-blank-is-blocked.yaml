flow: plain
answers:
  look: { summary: "" }
expect: { status: waiting, waiting: { look: blocked }, calls: { look: 3 } }
