# The vars that the library reads, with their defaults. Set any of them under `vars` in your own .opc/opc.yaml.
version: 1
vars:
  # Runs the project's tests, and exits with 0 when they pass.
  test: ""
  # Runs the linter.
  lint: ""
  # Runs the type checker.
  typecheck: ""
  # Fails when a file is not formatted, and rewrites none.
  format_check: ""
  # How long each of the four commands above may take.
  verify_timeout: 10m
  # Prepares a new git worktree, for example by installing dependencies.
  setup: ""
  # Runs a static security analyser, for the `secure` gate.
  sast: ""
  # Fails when there is too much duplicated code, for the `quality` gate.
  duplication: ""
  # Fails when code is too complex, for the `quality` gate.
  complexity: ""
  # Fails when there is unused code, for the `quality` gate.
  dead_code: ""
  # Fails on an import cycle or a breach of a layer, for the `quality` gate.
  structure: ""
  # Runs the proof file that follows it, for `execute-plan`. Without it, the file is run as a script.
  proof: ""
  # Scans the folder `$TARGET` for malware or known holes, for `vet`.
  vet: ""
  # Globs of the files that `unattended` commits only with a person's consent.
  off_limits: ["**/{auth,payments,billing,migrations,infra,terraform,production}/**", "**/.env*", .github/workflows]
  # Prints one number on its last line, for `optimize` and `deploy-watch`.
  measure: ""
  # Deploys the commit that is checked out, for `deploy-watch`.
  deploy: ""
  # Hosts that may be sent your code for a second opinion, such as `[codex]`. With none, it stays on the run's host.
  second_vendors: []
  # The file of lessons that builders are shown. `learn` and `staged` add to it, and so can you.
  lessons: .opc/lessons.md
  # The most changed lines that count as a small change, which gets two reviewers and no agent to pick them.
  small_change: 50
  # The flows that run in place of the units of a runbook that was written for OPC.
  opc_units:
    accept: acceptance
    code-review: review
    e2e-verify: e2e
    implement: build
    implement-*: build
    review-*: review
    fix-*: fix
    "*": build-verify
  # What each `tier` asks of the work, in the words that agents are given.
  tiers:
    functional: >-
      The work must behave correctly. Polish is optional, such as an interface's loading, empty, error and focus states.
    polished: >-
      The work must behave correctly and feel finished. Where it has a graphical interface, that means consistent
      typography, a layout that holds from phone to desktop width, loading, empty and error states, visible focus, a
      title for each page and smooth scrolling.
    delightful: >-
      The work must behave correctly and be a pleasure to use. Where it has a graphical interface, that means
      consistent typography, a layout that holds from phone to desktop width, loading, empty and error states,
      visible focus, a title for each page, motion that explains each change of state, a first visit that teaches itself,
      artwork and a 404 page of its own, LCP under 2.5 s, CLS under 0.1 and INP under 200 ms.
  # What a graphical interface is held to, and the severity of each gap at the upper two tiers.
  checklist:
    - id: TC-TIER-01
      item: "Navigation: always there, marks the current place, and collapses at 375 px"
      polished: critical
      delightful: critical
    - id: TC-TIER-02
      item: "Layout: no sideways scroll or overlap at 320, 768, 1024 and 1440 px"
      polished: critical
      delightful: critical
    - id: TC-TIER-03
      item: "Type: two or more chosen typefaces, and text shows while web fonts load"
      polished: warning
      delightful: critical
    - id: TC-TIER-04
      item: "Theme: light and dark, with colours as tokens"
      polished: warning
      delightful: critical
    - id: TC-TIER-05
      item: "Code blocks: highlighted, themed, with a copy button"
      polished: warning
      delightful: critical
    - id: TC-TIER-06
      item: "Tables: distinct rows, padding and hover, and they scroll on a phone"
      polished: warning
      delightful: critical
    - id: TC-TIER-07
      item: "Favicon and meta tags: its own icon, title, description and og:image"
      polished: warning
      delightful: critical
    - id: TC-TIER-08
      item: "TESTING.md: set-up, the features and how to reset, usable without the source"
      polished: warning
      delightful: critical
    - id: TC-TIER-09
      item: "Loading: a spinner or a skeleton for each wait"
      polished: warning
      delightful: critical
    - id: TC-TIER-10
      item: "Error and empty states: a way to recover, and a hint on what to do"
      polished: warning
      delightful: critical
    - id: TC-TIER-11
      item: "Focus: visible on each control, in a logical order"
      polished: warning
      delightful: critical
    - id: TC-TIER-12
      item: "Transitions: views fade or slide"
      polished: suggestion
      delightful: warning
    - id: TC-TIER-13
      item: "Micro-interactions: feedback on hover, press and success"
      polished: none
      delightful: warning
  # Serves the product on 127.0.0.1 at `$PORT` and stays in the foreground, for `ux` and `reproduce-design`.
  serve: ""
  # Your own grades for the red flags of `ux`, such as `[default-favicon=none, lorem-ipsum=critical]`.
  ux_grades: []
  # Words of the machinery, which the design checklist keeps off a page.
  engine_words: [workflow, trigger, queue, webhook, agent, prompt, cron, payload, endpoint]
  # The flow with which `issue` builds. It is given `task` and `guidance`.
  issue_flow: build-verify
  # The pause before the forge is asked again, for checks that are running and after a rate limit.
  forge_poll: 1m
  # How long `deliver` waits for checks to finish, and for leave to merge.
  forge_timeout: 2h
  # A forge command whose error matches this is tried again, up to 60 times.
  forge_busy: rate limit|HTTP 429|HTTP 50[234]
  # Describes the repository. [Delivering](delivering.md#another-forge) says what each of these reads and prints.
  forge_repository: |
    gh repo view --json url,nameWithOwner,defaultBranchRef,viewerPermission,viewerDefaultMergeMethod --jq '{
      url, host: (.url | split("/")[2]), name: .nameWithOwner, base: .defaultBranchRef.name,
      writable: (.viewerPermission | IN("ADMIN", "MAINTAIN", "WRITE")),
      method: (.viewerDefaultMergeMethod | ascii_downcase) }'
  # Succeeds with `true` if a user has write access.
  forge_can_write: |
    gh api --hostname "$HOST" "repos/$REPO/collaborators/$LOGIN/permission" --jq '.permission | IN("admin", "write")'
  # Reads an issue.
  forge_issue: |
    gh api --hostname "$HOST" "repos/$REPO/issues/$NUMBER" --jq '{
      url: .html_url, title, body: (.body // ""), author: (.user | select(.type == "User").login // ""),
      open: (.state == "open" and .pull_request == null) }'
  # Lists the comments of an issue or a pull request.
  forge_comments: |
    gh api --hostname "$HOST" --paginate "repos/$REPO/issues/$NUMBER/comments?per_page=100" --jq '.[] | {
      id: .node_id, body: (.body // ""), author: (.user | select(.type == "User").login // "") }'
  # Lists a pull request's reviews, and the comments of its unresolved threads.
  forge_reviews: |
    gh api --hostname "$HOST" --paginate "repos/$REPO/pulls/$NUMBER/reviews?per_page=100" --jq '.[]
      | select(.state != "PENDING" and .state != "DISMISSED")
      | { id: .node_id, body: (.body // ""), author: (.user | select(.type == "User").login // "") }'
    gh api --hostname "$HOST" --paginate graphql -f owner="${REPO%/*}" -f name="${REPO#*/}" -F number="$NUMBER" -f query='
      query ($owner: String!, $name: String!, $number: Int!, $endCursor: String) {
        repository(owner: $owner, name: $name) { pullRequest(number: $number) {
          reviewThreads(first: 50, after: $endCursor) {
            pageInfo { hasNextPage endCursor }
            nodes { id isResolved path line comments(last: 100) { nodes { id body state author { __typename login } } } }
      } } } }' --jq '.data.repository.pullRequest.reviewThreads.nodes[] | select(.isResolved | not)
      | . as $thread | .comments.nodes[] | select(.state != "PENDING")
      | { id, body, author: (.author | select(.__typename == "User").login // ""), thread: $thread.id,
          location: ([$thread.path, $thread.line | values | tostring] | join(":")) }'
  # Posts a comment, or a reply in a thread.
  forge_post: |
    if [ -z "$THREAD" ]; then
      gh api --hostname "$HOST" --silent "repos/$REPO/issues/$NUMBER/comments" -F body=@-
    else
      gh api --hostname "$HOST" graphql -f thread="$THREAD" -F body=@- -f query='
        mutation ($thread: ID!, $body: String!) {
          addPullRequestReviewThreadReply(input: { pullRequestReviewThreadId: $thread, body: $body }) { comment { id } }
        }'
    fi
  # Describes a branch's pull request. One from a fork does not count, whatever its branch is called.
  forge_pull: |
    gh api --hostname "$HOST" graphql -f owner="${REPO%/*}" -f name="${REPO#*/}" -f branch="$BRANCH" -f query='
      query ($owner: String!, $name: String!, $branch: String!) {
        repository(owner: $owner, name: $name) { pullRequests(headRefName: $branch, last: 100) { nodes {
          number url state isDraft isCrossRepository baseRefName headRefOid headRef { target { oid } }
          mergeable mergeStateStatus updatedAt
          latestOpinionatedReviews(first: 100, writersOnly: true) { nodes { state commit { oid } } }
      } } } }' --jq '.data.repository.pullRequests.nodes | map(select(.isCrossRepository | not))
      | max_by([.state == "OPEN", .number])
      | if . == null then { state: "none", merge: "unknown" } else
        .headRefOid as $head | .latestOpinionatedReviews.nodes as $reviews | {
          number, url, state: (.state | ascii_downcase), base: .baseRefName, head: $head, updated: .updatedAt,
          approved: any($reviews[]; .state == "APPROVED" and .commit.oid == $head),
          merge: (
            if .state != "OPEN" then "ended"
            elif .headRef.target.oid != $head or .mergeable == "UNKNOWN" then "unknown"
            elif .mergeable == "CONFLICTING" then "conflict"
            elif .mergeStateStatus == "BEHIND" then "behind"
            elif .isDraft or any($reviews[]; .state == "CHANGES_REQUESTED") then "waiting"
            elif .mergeStateStatus | IN("CLEAN", "HAS_HOOKS") then "ready"
            else "waiting" end) } end'
  # Opens a pull request.
  forge_open: |
    gh api --hostname "$HOST" --silent "repos/$REPO/pulls" -f head="$BRANCH" -f base="$BASE" -f title="$TITLE" -F body=@-
  # Lists the checks that the base's rules require.
  forge_required: |
    protected=$(gh api --hostname "$HOST" "repos/$REPO/branches/$BASE" --jq .protected)
    if [ "$protected" = true ]; then
      gh api --hostname "$HOST" "repos/$REPO/branches/$BASE" --jq '.protection.required_status_checks.contexts[]?'
      gh api --hostname "$HOST" --paginate "repos/$REPO/rules/branches/$BASE" --jq '.[].parameters.required_status_checks[]?.context'
    fi
  # Lists a commit's checks. Its workflows count too, since a job that waits for another has no check yet.
  forge_checks: |
    state='def state: ascii_downcase | if IN("success") then "passed" elif IN("failure", "error", "timed_out") then "failed"
      elif IN("skipped", "neutral") then "skipped" elif IN("pending", "expected") then "pending" else "stopped" end;'
    gh api --hostname "$HOST" --paginate "repos/$REPO/actions/runs?head_sha=$COMMIT&per_page=100" --jq "$state"'
      .workflow_runs[] | { name: "The workflow \(.name)", url: .html_url, source: "\(.workflow_id) \(.event)", run: .id,
        state: (if .status == "completed" then .conclusion else "pending" end | state) }'
    gh api --hostname "$HOST" --paginate graphql -f owner="${REPO%/*}" -f name="${REPO#*/}" -f commit="$COMMIT" -f query='
      query ($owner: String!, $name: String!, $commit: GitObjectID!, $endCursor: String) {
        repository(owner: $owner, name: $name) { object(oid: $commit) { ... on Commit { statusCheckRollup {
          contexts(first: 100, after: $endCursor) {
            pageInfo { hasNextPage endCursor }
            nodes {
              ... on StatusContext { context state description targetUrl }
              ... on CheckRun {
                name status conclusion title summary detailsUrl databaseId
                checkSuite { workflowRun { databaseId event workflow { databaseId } } }
      } } } } } } } }' --jq "$state"'
      .data.repository.object.statusCheckRollup.contexts.nodes[]? | .checkSuite.workflowRun as $run | {
        name: (.name // .context), url: (.detailsUrl // .targetUrl // ""),
        state: (.state // (if .status == "COMPLETED" then .conclusion else "pending" end) | state),
        detail: ([.title, .summary, .description | values] | join("\n") | .[:2000])
      } + if $run then { log: (.databaseId | tostring), source: "\($run.workflow.databaseId) \($run.event)", run: $run.databaseId } else {} end'
  # Prints the log of a check. Newer versions of gh refuse one with colours, unless given a flag that older ones lack.
  forge_log: |
    colours=$(gh api --help | sed -n 's/^ *\(--allow-escape-sequences\) .*/\1/p' | uniq)
    gh api --hostname "$HOST" $colours "repos/$REPO/actions/jobs/$LOG/logs"
  # Merges a pull request, unless it has moved on from the commit that was checked.
  forge_merge: |
    gh api --hostname "$HOST" --silent --method PUT "repos/$REPO/pulls/$NUMBER/merge" -f sha="$COMMIT" -f merge_method="$METHOD"
