version: 1
use:
  runbooks: [fix-bugs]
