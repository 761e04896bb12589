/** The page's table of which flow to pick: the job, its flow or runbook, and the agent calls when nothing is found. */
export const JOBS = [
  ["Correct a typo, rename something, bump a version", "quick", "2"],
  ["Restructure code", "refactor", "4 +"],
  ["Fix a bug, from a failing test", "fix-bug", "6 +"],
  ["Build to acceptance criteria, with tests by another role", "build-verify", "7 +"],
  ["The same, with a plan and an acceptance check", "add-feature", "9 +"],
  ["Take a feature from discussion to a release check", "full-stack", "17 +"],
  ["Review a change", "review", "2 +"],
  ["Answer a question about the code", "analyze", "1"],
  ["Find different approaches", "brainstorm", "1"],
  ["Weigh a decision", "discuss", "7 or 8"],
  ["Decide whether it can ship", "pre-release", "6"],
  ["Move a measured number to a target", "optimize", "1 for each try"],
  ["Deploy, watch, and revert a bad release", "deploy-watch", "0"],
];
