title: Review a change
description: Reviews the change, or the code that the request names, and edits nothing.
# The part in (?!...) leaves out a request that goes on to ask for an edit, such as "... and fix it".
match:
  - '/^(?!.*(\band|\bthen|\bplease|\bcan you|[,.;?!])\s+(fix|add|implement|apply|address|change|update|remove)\b)\W*((please|can you|could you|help me|let.?s)\s+)*((do|run|give me|I (need|want)) an? )?((code|security) )?(review|audit|look over|critique)\b/is'
  - '/^(?!.*(\band|\bthen|\bplease|\bcan you|[,.;?!])\s+(fix|add|implement|apply|address|change|update|remove)\b)\W*((please|can you|could you|help me|let.?s)\s+)*(check|look at) (my|this|these|the) (changes?|diff|branch|PR|pull request|work|code)\b/is'
priority: 2
flow: review
guidance: >-
  The task above asks for this review, and need not say what the work is for. Where it does not, take that from the
  work's own commits, names and documents. If it names code that has not changed, review that code.
