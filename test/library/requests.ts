/** For each runbook, requests that must pick it. The library's page quotes the first two. Model-written. */
export const REQUESTS = {
  "small-change": [
    "Fix the typo in the README",
    "Rename parseArgs to readArguments",
    "There's a spelling mistake on the pricing page",
    "Please bump lodash to 4.17.21",
    "Update the version to 2.1.0",
    "version bump for the release",
  ],
  "answer-question": [
    "Analyze what's wrong with the cache",
    "Why does the export crash? Is it a bug or a regression?",
    "Can you explain how we add support for a new locale?",
    "What's broken in the parser",
    "Is there a typo in the config?",
    "How do I add a feature flag?",
  ],
  "review-change": [
    "Review my fix for the bug",
    "Could you review the new feature in src/export?",
    "Do a security review of this branch",
    "check my changes",
  ],
  "explore-ideas": ["Brainstorm how to fix the bug for good", "What are our options for search?"],
  "weigh-decision": ["Should we refactor the parser or replace it?", "Let's discuss the new feature"],
  "fix-bug": [
    "Fix the crash on save",
    "When I save, the app crashes",
    "Fix the crash that a typo in the config causes",
    "Find out why the export is broken and fix it",
    "Why is login broken? Please fix it.",
  ],
  "add-feature": ["Add a version flag", "Implement a review page", "Add a rename command", "Add a spelling checker"],
  refactor: ["Extract the lexer", "Clean up the parser"],
  release: ["Is this ready to ship?", "Prepare a release"],
};
