description: One builder, who is told what will judge it, and one reviewer, who is told what has passed.
flow: small-change
inputs: { task: Fix the typo in the README }
vars: { test: npm test }
expect:
  status: done
  calls:
    { quick/build/implement: 1, quick/review/code/reviewers/skeptic-owner: 1, quick/review/code/reviewers/backend: 0 }
  prompts:
    quick/build/implement: ["judge the work\n\n- `npm test`", change nothing else]
    quick/review/code/reviewers/skeptic-owner: "as they are now: `npm test`, the conflicts scan"
