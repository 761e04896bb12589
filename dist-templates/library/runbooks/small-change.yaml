title: Make a small change
description: Corrects a typo, renames something or bumps a version, with one reviewer.
match:
  - '/^(?!.*\b(add|implement|bug|crash\w*)\b).*\b(typos?|misspel\w+|spelling)\b/is'
  - '/^\W*((please|can you|could you|help me|let.?s)\s+)*(rename|bump)\b/i'
  - '/^\W*((please|can you|could you|help me|let.?s)\s+)*(update|raise|set|increase) (the )?(\S+ )?version( number)?( to\b|\W*$)/i'
  - '/^\W*((do|make) )?(a )?version bump\b/i'
# "Fix the typo" also matches fix-bug.
priority: 1
flow: quick
guidance: Find every place where it occurs, in code, tests and documents, and change nothing else.
