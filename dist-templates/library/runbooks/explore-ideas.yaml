title: Explore ideas
description: Lays out different approaches to a problem, and edits nothing.
# The part in (?!...) leaves out a request that goes on to ask for an edit, such as "... and fix it".
match:
  - '/^(?!.*(\band|\bthen|\bplease|\bcan you|[,.;?!])\s+(fix|add|implement|apply|address|change|update|remove)\b)\W*((please|can you|could you|help me|let.?s)\s+)*(brainstorm|(any |give me |suggest )?(some )?ideas|what are (some|the|our|my) (\w+ )?(options|ways|alternatives))\b/is'
priority: 3
flow: brainstorm
