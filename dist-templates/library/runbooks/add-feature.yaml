title: Add a feature
description: Specifies, plans, builds, reviews, accepts and tests something new.
# A request scores 10 for each word of a phrase that it contains, 5 for a /regex/ and 3 for a tag.
match: [add feature, add a feature, new feature, add support, implement, '/^\s*(add|build|create)\b/i']
tags: [feature]
# Flows, run in order. One that fails sends the run back to the nearest earlier one that can write.
# The tester can write too, so `acceptance` comes before it: an unmet outcome is the builder's to fix.
units: [spec, plan, build, review, acceptance, test-design, test-execute]
tier: polished
guidance: What works today must keep working. Documents that users read must cover the new feature.
