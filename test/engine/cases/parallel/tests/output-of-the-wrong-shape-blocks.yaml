flow: main
answers:
  both/size: { stdout: { bytes: many } }
expect: { status: waiting, waiting: { both/size: blocked } }
