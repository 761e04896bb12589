version: 1
use:
  policies: [house-rules]
