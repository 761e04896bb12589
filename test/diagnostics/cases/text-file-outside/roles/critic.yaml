instructions: { file: ../../../private.md }
