title: Refactor
description: Changes how code is arranged without changing what it does.
match: [refactor, restructure, reorganise, reorganize, clean up, '/^\s*(extract|rename|simplify|split)\b/i']
tags: [duplication, debt]
units: [plan, build, review]
guidance: |
  This is a refactoring: behaviour and public interfaces must stay exactly as they are. Code that no test covers needs
  a test of today's behaviour before it moves. Existing tests may change only where a name or a path does.

  Each step names the smell that it removes: a function of over about 20 lines, over three parameters, duplication, one
  change that touches many files, or an abstraction with one caller. It applies one technique (extract, inline, rename
  or move), is followed by the tests and the type check, and is undone if a result changes. A design pattern must
  answer three questions: which smell, how many real callers, and is there anything simpler?
