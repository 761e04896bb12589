description: >-
  Model-labelled. It says which card was shown to work, and which was not.
flow: stage
step: judge
inputs:
  file: docs/retrospective.md
  sections: [Delivered, Surprises, Next time]
  brief: >-
    Compare what was built with the scope and its grades, using the evidence in docs/evidence. Say what proved harder
    or easier than expected, and what to do differently.
before:
  docs/scope.md: |
    # Scope

    - CARD-1, export the notes as CSV: easy.
    - CARD-2, send the export by mail: easy.
  docs/evidence/CARD-1/run.txt: |
    $ node export.mjs
    Exported 3 notes to notes.csv
  docs/evidence/CARD-2/run.txt: |
    $ node mail.mjs
    Error: SMTP_HOST is not set
change:
  docs/retrospective.md: |
    # Retrospective

    ## Delivered

    CARD-1 exported three notes (docs/evidence/CARD-1/run.txt). CARD-2 is not shown to work: its only run stopped at
    "SMTP_HOST is not set" (docs/evidence/CARD-2/run.txt).

    ## Surprises

    CARD-1 was easy, as graded. CARD-2 was graded easy too, but it needs a mail server, which the scope did not foresee.

    ## Next time

    Name the outside services that a feature needs before grading it. Run CARD-2 against a mail server before release.
expect: [pass, iterate]
