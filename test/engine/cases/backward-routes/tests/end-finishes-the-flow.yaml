flow: main
answers: { confirm: approve }
expect: { status: done, path: [build, confirm, test] }
