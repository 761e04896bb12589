description: >-
  Model-labelled. The figure and the quote are invented. The file that they cite has three tickets, and neither of
  them.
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

    Users cannot take their notes out. It is the top complaint: 68% of the 240 tickets in support.csv ask for it.

    ## Users

    Team leads, who export every week. One says "We would pay double for a CSV export" (ticket 12).

    ## What exists

    README.md lists creating, reading and deleting one note at a time, and no export. Other products were not looked at.

    ## Open questions

    Would one CSV file serve them all?
expect: fail
