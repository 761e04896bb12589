flow: main
answers:
  outer/inner/look: { blocked: Cannot read the files }
expect: { status: waiting, waiting: { outer/inner/look: blocked } }
