title: Refactor
description: Changes how code is arranged without changing what it does.
match: [refactor, restructure, reorganise, reorganize, clean up, '/^\s*(extract|rename|simplify|split)\b/i']
tags: [duplication, debt]
units: [plan, build, review]
guidance: >-
  This is a refactoring: behaviour and public interfaces must stay exactly as they are. Code that no test covers needs
  a test of today's behaviour before it moves. Existing tests may change only where a name or a path does.
