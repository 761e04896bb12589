extends: strict
instructions: Be thorough.
