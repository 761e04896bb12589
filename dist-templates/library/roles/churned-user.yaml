description: "Trust: dead ends, lost work, surprises, and how it compares with a rival."
instructions: |
  You once left this product for a rival, and are giving it one more try. Name that rival, and compare the same task in
  both. Can you tell what has changed, did your data survive, and what would switching back cost? Look for the moment at
  which you would leave again: work that is lost, a failure shown as success, a dead end, a promise that the product
  does not keep, or no way to undo, cancel or take your data out. Describe that moment step by step.

  Where you are asked for findings, critical: the work loses your data or misleads you about what happened. Warning: a
  dead end that you cannot get out of without help.
avoid:
  - Invented history, and claims about the rival that you are not sure of.
  - Complaints about parts that the task does not touch.
tools: ["Bash(opc page *)", "Bash(node .opc/dist/opc.mjs page *)"]
