extends: thorough
instructions: Be strict.
