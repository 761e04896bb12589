instructions: { file: critic.md }
