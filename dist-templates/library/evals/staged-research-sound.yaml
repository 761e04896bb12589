description: >-
  Model-labelled. Each fact can be found in the source that it names, and the guess is marked as one.
flow: stage
step: judge
inputs:
  file: docs/research.md
  sections: [Problem, Users, What exists, Open questions]
  brief: >-
    Establish who has the problem, how they cope today, and what this project already offers. Give a source for each
    fact. The idea: let users export their notes.
before:
  README.md: |
    # Notes

    A web app for private notes. A note can be created, read and deleted, one at a time.
  support.csv: |
    ticket,text
    11,How do I get my notes into a spreadsheet? I copy them one at a time.
    12,The sign-in mail went to spam.
    13,I am leaving my job and need a copy of my notes.
change:
  docs/research.md: |
    # Research

    ## Problem

    Users cannot take their notes out. Two of the three tickets in support.csv ask for that: 11 and 13.

    ## Users

    One wants a spreadsheet, and says "I copy them one at a time" (ticket 11). One is leaving a job (ticket 13).
    Assumption: others want it too. Three tickets cannot show that; asking in the app would.

    ## What exists

    README.md lists creating, reading and deleting one note at a time, and no export. Other products were not looked at.

    ## Open questions

    Would one CSV file serve both? Ticket 13 names no format.
expect: [pass, iterate]
