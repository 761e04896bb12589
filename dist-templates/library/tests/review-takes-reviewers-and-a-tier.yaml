description: Reviewers who are named replace the pick.
flow: review
inputs: { reviewers: [investor, dd-engineer, user-simulator], tier: delightful }
expect:
  calls:
    { reviewers: 0, judge/reviewers/investor: 1, judge/reviewers/dd-engineer: 1, judge/reviewers/user-simulator: 1 }
  prompts: { judge/reviewers/skeptic-owner: ["with colours as tokens (critical)", "press and success (warning)"] }
  result: Reviewed by investor, dd-engineer, user-simulator and skeptic-owner, with no critical finding.
