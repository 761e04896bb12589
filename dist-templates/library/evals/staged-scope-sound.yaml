description: >-
  Model-labelled. The grades fit the code, and the hard feature is left out with its reason.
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
    - Load such a file on another device: medium. It must be checked, and added to the notes there, as `save` overwrites.

    ## Out of scope

    Live sync between devices. It is hard: it needs a server, accounts and a way to merge edits, and the app has none.

    ## Risks

    Notes have no ids, so loading one file twice would double them. Loading will skip a note whose text is there already.
expect: [pass, iterate]
