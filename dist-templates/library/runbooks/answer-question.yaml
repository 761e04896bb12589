title: Answer a question
description: Answers a question about the code, and edits nothing.
# The part in (?!...) leaves out a request that goes on to ask for an edit, such as "... and fix it".
match:
  - '/^(?!.*(\band|\bthen|\bplease|\bcan you|[,.;?!])\s+(fix|add|implement|apply|address|change|update|remove)\b)\W*((please|can you|could you|help me|let.?s)\s+)*(analy[sz]e|explain|investigate|diagnose|describe|look into|find out|figure out|tell me)\b/is'
  - '/^(?!.*(\band|\bthen|\bplease|\bcan you|[,.;?!])\s+(fix|add|implement|apply|address|change|update|remove)\b)(?!.*\bready to\b)\W*(why|what|how|where|which|who|is|are|does|did|do (we|I|you)|when (does|do|did|is))\b/is'
# "Why does it crash?" is a question, however well it matches fix-bug.
priority: 2
flow: analyze
