title: Check a release
description: Decides whether the work is ready to ship. It tags, publishes and deploys nothing.
match:
  [prepare a release, prepare the release, release check, ready to ship, ready to release, '/^\s*(release|ship)\b/i']
tags: [release, launch]
flow: pre-release
guidance: Version numbers, release notes and upgrade steps, where the project keeps them, must match what is shipping.
