version: 1
use:
  extensions: [design]
