description: A warning is reported and does not fail the review. skeptic-owner takes part without being picked.
flow: review
answers:
  reviewers/pick: { output: { reviewers: [backend, devops] } }
  judge/reviewers/devops:
    {
      findings:
        [{ severity: warning, problem: The setting is undocumented, why: Nobody will set it, fix: Document it }],
    }
expect:
  status: done
  calls: { judge/reviewers/backend: 1, judge/reviewers/skeptic-owner: 1 }
  findings: [The setting is undocumented]
