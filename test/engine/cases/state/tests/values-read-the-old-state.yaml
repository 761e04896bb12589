flow: main
answers: { pick: drop }
expect: { status: done, result: "5/8 drop cleared ${{ kept }}" }
