title: Weigh a decision
description: Has three roles discuss a decision, and edits nothing.
# The part in (?!...) leaves out a request that goes on to ask for an edit, such as "... and fix it".
match:
  - '/^(?!.*(\band|\bthen|\bplease|\bcan you|[,.;?!])\s+(fix|add|implement|apply|address|change|update|remove)\b)\W*((please|can you|could you|help me|let.?s)\s+)*(discuss|debate|should (we|I))\b/is'
priority: 3
flow: discuss
