checks:
  - { id: size, assert: change.files.length <= 2, message: "${{ change.files.length }} files are too many." }
