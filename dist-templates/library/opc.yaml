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
  # Fails on an import cycle or a breach of a layer, for the `quality` gate.
  structure: ""
  # Runs the proof file that follows it, for `execute-plan`. Without it, the file is run as a script.
  proof: ""
  # Scans the folder `$TARGET` for malware or known holes, for `vet`.
  vet: ""
  # Globs of the files that `unattended` commits only with a person's consent.
  off_limits: ["**/{auth,payments,billing,migrations,infra,terraform,production}/**", "**/.env*", .github/workflows]
  # Prints one number on its last line, for `optimize` and `deploy-watch`.
  measure: ""
  # Deploys the commit that is checked out, for `deploy-watch`.
  deploy: ""
  # Hosts that may be sent your code for a second opinion, such as `[codex]`. With none, it stays on the run's host.
  second_vendors: []
  # The file of lessons that builders are shown. `learn` and `staged` add to it, and so can you.
  lessons: .opc/lessons.md
  # The most changed lines that count as a small change, which gets two reviewers and no agent to pick them.
  small_change: 50
  # The flows that run in place of the units of a runbook that was written for OPC.
  opc_units:
    accept: acceptance
    code-review: review
    e2e-verify: e2e
    implement: build
    implement-*: build
    review-*: review
    fix-*: fix
    "*": build-verify
  # What each `tier` asks of the work, in the words that agents are given.
  tiers:
    functional: >-
      The work must behave correctly. Polish is optional, such as an interface's loading, empty, error and focus states.
    polished: >-
      The work must behave correctly and feel finished. Where it has a graphical interface, that means consistent
      typography, a layout that holds from phone to desktop width, loading, empty and error states, visible focus, a
      title for each page and smooth scrolling.
    delightful: >-
      The work must behave correctly and be a pleasure to use. Where it has a graphical interface, that means
      consistent typography, a layout that holds from phone to desktop width, loading, empty and error states,
      visible focus, a title for each page, motion that explains each change of state, a first visit that teaches itself,
      artwork and a 404 page of its own, LCP under 2.5 s, CLS under 0.1 and INP under 200 ms.
  # What a graphical interface is held to, and the severity of each gap at the upper two tiers.
  checklist:
    - id: TC-TIER-01
      item: "Navigation: always there, marks the current place, and collapses at 375 px"
      polished: critical
      delightful: critical
    - id: TC-TIER-02
      item: "Layout: no sideways scroll or overlap at 320, 768, 1024 and 1440 px"
      polished: critical
      delightful: critical
    - id: TC-TIER-03
      item: "Type: two or more chosen typefaces, and text shows while web fonts load"
      polished: warning
      delightful: critical
    - id: TC-TIER-04
      item: "Theme: light and dark, with colours as tokens"
      polished: warning
      delightful: critical
    - id: TC-TIER-05
      item: "Code blocks: highlighted, themed, with a copy button"
      polished: warning
      delightful: critical
    - id: TC-TIER-06
      item: "Tables: distinct rows, padding and hover, and they scroll on a phone"
      polished: warning
      delightful: critical
    - id: TC-TIER-07
      item: "Favicon and meta tags: its own icon, title, description and og:image"
      polished: warning
      delightful: critical
    - id: TC-TIER-08
      item: "TESTING.md: set-up, the features and how to reset, usable without the source"
      polished: warning
      delightful: critical
    - id: TC-TIER-09
      item: "Loading: a spinner or a skeleton for each wait"
      polished: warning
      delightful: critical
    - id: TC-TIER-10
      item: "Error and empty states: a way to recover, and a hint on what to do"
      polished: warning
      delightful: critical
    - id: TC-TIER-11
      item: "Focus: visible on each control, in a logical order"
      polished: warning
      delightful: critical
    - id: TC-TIER-12
      item: "Transitions: views fade or slide"
      polished: suggestion
      delightful: warning
    - id: TC-TIER-13
      item: "Micro-interactions: feedback on hover, press and success"
      polished: none
      delightful: warning
