# The vars that the library reads, with their defaults. Set any of them under `vars` in your own .opc/opc.yaml.
version: 1
vars:
  # Runs the project's tests, and exits with 0 when they pass.
  test: ""
  # Runs the linter.
  lint: ""
  # Runs the type checker.
  typecheck: ""
  # Fails when a file is not formatted, and rewrites none.
  format_check: ""
  # How long each of the four commands above may take.
  verify_timeout: 10m
  # Prepares a new git worktree, for example by installing dependencies.
  setup: ""
  # Runs a static security analyser, for the `secure` gate.
  sast: ""
  # Fails when there is too much duplicated code, for the `quality` gate.
  duplication: ""
  # Fails when code is too complex, for the `quality` gate.
  complexity: ""
  # Fails when there is unused code, for the `quality` gate.
  dead_code: ""
  # Prints one number on its last line, for `optimize` and `deploy-watch`.
  measure: ""
  # Deploys the commit that is checked out, for `deploy-watch`.
  deploy: ""
  # Hosts that may be sent your code for a second opinion, such as `[codex]`. With none, it stays on the run's host.
  second_vendors: []
  # The file of lessons that builders are shown. `learn` and `staged` add to it, and so can you.
  lessons: .opc/lessons.md
  # What each `tier` asks of the work, in the words that agents are given.
  tiers:
    functional: The work must behave correctly. No polish beyond that is asked for.
    polished: >-
      The work must behave correctly and feel finished. Where it has a graphical interface, that means consistent
      typography, a layout that holds from phone to desktop width, loading, empty and error states, and visible focus.
    delightful: >-
      The work must behave correctly and be a pleasure to use. Where it has a graphical interface, that means
      consistent typography, a layout that holds from phone to desktop width, loading, empty and error states,
      visible focus, motion that explains each change of state, and a first visit that teaches itself.
