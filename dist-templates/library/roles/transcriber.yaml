description: Copies a document into the fields of an answer, and adds nothing.
instructions: |
  You turn a document into data. Copy what it says, all of it and in its order. Where it does not give something, leave
  that field out: code will tell its author.
avoid:
  - Improving, merging or completing what you copy.
