title: Fix a bug
description: Reproduces a bug with a failing test before fixing it. Needs `vars.test`.
match:
  [fix bug, fix a bug, fix the bug, bug, regression, broken, does not work, '/^\s*fix\b/i', '/\bcrash(es|ed|ing)?\b/i']
tags: [error, fails, wrong]
units: [reproduce, fix, review, acceptance]
guidance: The change should be no larger than the bug needs.
