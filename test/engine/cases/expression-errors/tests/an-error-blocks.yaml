flow: main
expect: { status: waiting, waiting: { check: blocked }, findings: [An expression failed] }
