description: Builds a page until it matches an image, or a mock that you approve, and measures it in a browser. Needs `vars.serve`.
inputs:
  task: { type: string, description: What the page is for. }
  reference:
    { type: string, default: "", description: "The path of the image to match. Without one, a mock is drawn first." }
  page: { type: string, pattern: '^/\S*$', default: /, description: The path at which the page is served. }
  width: { type: integer, min: 200, max: 4000, default: 1440, description: "The width of the design, in pixels." }
  tier: { enum: [functional, polished, delightful], default: polished, description: How finished it must be. }
  checklist: { type: boolean, default: false, description: Whether the design checklist applies too. }
limits: { time: 4h }
services:
  app:
    run: ${{ vars.serve }}
state:
  image: { type: string, default: "" }
  scores: { type: [number], default: [] }
steps:
  - id: mock
    phase: Specify
    if: inputs.reference == ''
    flow: mock
    with:
      task: ${{ inputs.task }}
      width: ${{ inputs.width }}
  - id: image
    set: { image: "${{ steps.mock?.output.image ?? inputs.reference }}" }

  # This shows that there is a browser, and that it can open the image, before anything is built.
  - id: reference
    run: |
      case $IMAGE in (*.[Hh][Tt][Mm]*) echo "Give a picture of it, as from: opc page FILE --screenshots ."; exit 1 ;; esac
      node "$OPC_CLI" page --exit-zero --widths 320 -- "$IMAGE" >/dev/null
      git hash-object --no-filters -- "$IMAGE"
    env: &image { IMAGE: "${{ state.image }}" }
    message: The reference cannot be used.
    idempotent: true
    on:
      fail: abort

  - id: spec
    agent: designer
    prompt: |
      Open the image ${{ state.image }} and describe it, so that a builder can match it at a width of ${{ inputs.width }} px.
      Give values and not adjectives: sizes in px, colours in hex, and text word for word. If you cannot see images, say
      that you are blocked.
    output:
      layout: { type: string, min: 1, description: "The grid, the widths and the spacing." }
      colours: { min: 1, type: [{ fields: { use: string, value: string } }] }
      type: [{ fields: { use: string, font: string, size: number, weight: number } }]
      regions: { min: 1, type: [{ fields: { name: string, place: string, content: string, style: string } }] }

  - id: build
    phase: Build
    flow: build
    with:
      task: |
        Build the page at ${{ inputs.page }} to match the image ${{ state.image }} at a width of ${{ inputs.width }} px. Open that image, and
        leave it as it is. Build the page of real text and elements, and not by showing the image.

        ${{ inputs.task }}
      tier: ${{ inputs.tier }}
      context: "What the image shows: ${{ steps.spec.output }}"

  - id: same-reference
    run: test "$(git hash-object --no-filters -- "$IMAGE")" = "$HASH"
    env:
      <<: *image
      HASH: ${{ steps.reference.stdout.trim() }}
    message: The reference image has been changed. Put it back, then retry.
    idempotent: true

  - id: visual
    phase: Compare
    flow: visual
    uses: [app]
    with:
      pages: ["${{ services.app.url }}${{ inputs.page }}"]
      widths: [320, 768, 1024, 1440, "${{ inputs.width }}"]
      checklist: ${{ inputs.checklist || inputs.reference == '' }}
    on:
      fail: build

  - id: compare
    agent: designer
    tags: [review]
    prompt: |
      Open both images, and compare them region by region. Report what you see and leave the grading to opc. If you
      cannot see images, say that you are blocked.

      The reference: ${{ state.image }}
      The page as built: ${{ steps.visual.output.screenshots.find((file) => file.endsWith(`-${inputs.width}.png`)) ?? '' }}

      A difference is major if somebody would notice it at a glance: a region that is missing or out of place, or the
      wrong text, colour or size.
    output:
      score:
        {
          type: number,
          min: 0,
          max: 5,
          description: "5 cannot be told apart, 4 differs in details, 3 has the same layout, 2 the same parts, 1 is another page.",
        }
      differences:
        - fields:
            region: { type: string, min: 1 }
            property: { type: string, min: 1 }
            expected: { type: string, min: 1 }
            actual: { type: string, min: 1 }
            severity: { enum: [major, minor] }
            fix: { type: string, min: 1 }
      rubric:
        description: Where the built page, judged by itself, falls short of finished work. Empty if nowhere.
        type: [{ fields: { aspect: { enum: [hierarchy, typography, colour, spacing, alignment] }, problem: string } }]
    expect:
      - that: output.score >= 4 || output.differences.length > 0
        message: A score under 4 needs the differences that explain it.
  - id: scored
    set: { scores: "${{ [...state.scores, steps.compare.output.score].slice(-3) }}" }

  - id: far-off
    if: steps.compare.output.score < 2
    ask: The page scores ${{ steps.compare.output.score }} of 5 against ${{ state.image }}. Try again? A note reaches the builder.
    on:
      fail: abort

  # The third round that falls short has no route left, so a person decides.
  - id: converged
    gate:
      - id: score
        assert: steps.compare.output.score >= 4
        message: It scores ${{ steps.compare.output.score }} of 5, and needs 4.
      - id: differences
        findings: >-
          steps.compare.output.differences.map((it) => ({
            severity: it.severity == 'major' ? 'critical' : steps.compare.output.score < 4 ? 'warning' : 'suggestion',
            problem: `${it.region}: ${it.property} is ${it.actual}, and should be ${it.expected}.`,
            fix: it.fix,
          }))
      - id: rubric
        findings: >-
          steps.compare.output.rubric.map((it) => ({
            severity: inputs.tier == 'functional' ? 'suggestion' : 'warning',
            problem: `The ${it.aspect} falls short. ${it.problem}`,
          }))
      - id: progress
        if: steps.compare.output.score < 4 && state.scores.length == 3
        assert: state.scores.some((one) => state.scores.some((other) => one - other >= 0.5))
        severity: warning
        message: "The work has stalled: the last scores were ${{ state.scores.join(', ') }}."
    on:
      fail: { goto: build, max: 2 }
result:
  score: ${{ steps.compare.output.score }}
  reference: ${{ state.image }}
  screenshots: ${{ steps.visual.output.screenshots }}
