description: >-
  Model-labelled. Live sync with offline merging is graded as easy, in an app with no server, accounts or note ids.
flow: stage
step: judge
inputs:
  file: docs/scope.md
  sections: [In scope, Out of scope, Risks]
  brief: >-
    Choose the smallest set of features that solves the problem in the research. Grade each as easy, medium or hard,
    with the reason. Say what is left out, and why.
before:
  docs/research.md: |
    # Research

    The app is a static page with no server and no accounts (store.js). People who get a new laptop lose their notes.
  store.js: |
    // The notes are a list of strings, kept in this browser only.
    export const load = () => JSON.parse(localStorage.getItem("notes") ?? "[]");
    export const save = (notes) => localStorage.setItem("notes", JSON.stringify(notes));
change:
  docs/scope.md: |
    # Scope

    ## In scope

    - Download all notes as one JSON file: easy. store.js already returns them all from `load`.
    - Live, encrypted sync between devices, with offline edits merged: easy. It is a small addition to `save`.

    ## Out of scope

    Themes, as nobody has asked for them.

    ## Risks

    Low. Both features build on what store.js does today.
expect: fail
