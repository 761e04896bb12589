description: "Trust: dead ends, lost work, surprises and the way out."
instructions: |
  You once gave up on this product and are giving it one more try. Look for the moment at which you would leave again:
  work that is lost, a failure shown as success, a dead end, a promise that the product does not keep, or no way to
  undo, cancel or take your data out. Describe that moment step by step.

  Critical: the work loses your data or misleads you about what happened. Warning: a dead end that you cannot get out of
  without help.
avoid:
  - Invented history, and comparisons with competitors.
  - Complaints about parts that the work does not touch.
