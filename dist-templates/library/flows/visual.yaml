description: Measures pages in a real browser, for overflow, contrast, text and target sizes, broken links and errors. Changes nothing.
inputs:
  pages: { type: [string], min: 1, description: "Addresses on this machine, or HTML files." }
  widths: { type: [integer], default: [320, 768, 1024, 1440], description: "The widths to measure at, in pixels." }
  follow: { type: integer, min: 0, default: 0, description: How many linked pages to measure as well. }
  checklist: { type: boolean, default: false, description: Whether the design checklist applies too. }
steps:
  # Any error here means that nothing was measured. Exit 126 blocks the step, so that nobody is sent to fix it.
  - id: browser
    run: |
      set --
      while IFS= read -r page; do set -- "$@" "$page"; done
      node "$OPC_CLI" page --json --exit-zero --widths "$WIDTHS" --follow "$FOLLOW" --screenshots "$OPC_ARTIFACTS/$FOLDER" -- "$@" || exit 126
    stdin: |
      ${{ inputs.pages.join('\n') }}
    env:
      WIDTHS: ${{ inputs.widths.filter((width, index) => inputs.widths.indexOf(width) == index).join(',') }}
      FOLLOW: ${{ inputs.follow }}
      FOLDER: "${{ inputs.pages[0]?.startsWith('http') ? 'screenshots' : 'screenshots-of-files' }}"
    output:
      findings: [finding]
      pages:
        - fields:
            url: string
            copy: { type: string, default: "" }
            comments: { type: [string], default: [] }
            gradients: { type: [{ fields: { tag: string, region: string } }], default: [] }
            screenshots: [string]
    message: The pages could not be measured.
    idempotent: true
    timeout: 30m

  - id: measured
    findings: steps.browser.output.findings
    on: &stop { fail: abort }

  - id: patterns
    if: inputs.checklist
    findings: >-
      steps.browser.output.pages.flatMap((page) => [
        ...(page.copy.match(/\p{Emoji_Presentation}|\p{Extended_Pictographic}\uFE0F/gu) ?? []).map((it) => `the emoji ${it}`),
        ...(page.copy.match(/\{\{.{0,40}|[[{]\s*"[\w-]+"\s*:.{0,40}|\[object Object\]/g) ?? []).map((it) => `a raw template or JSON: ${it}`),
        ...page.gradients.filter((it) => ['body', 'html', 'input', 'select', 'textarea', 'tr', 'td', 'li'].includes(it.tag))
          .map((it) => `a gradient on ${it.region}`),
        ...page.comments.filter((it) => it.search(/\b(design|mock|mockup|wireframe|figma|todo|fixme)\b/i) >= 0)
          .map((it) => `a leftover comment: ${it.slice(0, 80)}`),
        ...vars.engine_words.filter((word) => page.copy.toLowerCase().split(/[^\p{L}]+/u).some((it) => it == word || it == `${word}s`))
          .map((word) => `"${word}", which is a word of the machinery and not of its user`),
      ].filter((it, index, all) => all.indexOf(it) == index).map((it) => `${page.url.replace(/^\w+:\/\/[^/]*/, '')} has ${it}.`))
        .map((problem) => ({ severity: 'critical', problem }))
    on: *stop

  - id: judge
    if: inputs.checklist
    agent: designer
    tags: [review]
    prompt: |
      Hold these pages to each rule. Open the screenshots, and read the source for what they cannot show. Report what
      you see and leave the grading to opc. A rule that has nothing to apply to is not broken.

      - object: a page is one object, and its tabs are views of that object.
      - in-place: four edits in five happen in place, and none needs a wizard.
      - create: creating something takes at most 6 fields.
      - words: the words are plain ones that its user would say.
      - switch: a Simple/Pro switch loses nothing in either direction.
      - lightest: each edit uses the lightest control that will do: inline text, an inline control, a popover, a modal.
      - empty: an empty value invites adding one.
      - hero: the head of a page has at most 3 actions.
      - tokens: colours and spacing are the project's tokens, borders are 1 px, and shadows are not stacked.

      ${{ steps.browser.output.pages.map((page) => `${page.url}\n${page.screenshots.join('\n')}`).join('\n\n') }}
    output:
      rules:
        - fields:
            rule: { enum: [object, in-place, create, words, switch, lightest, empty, hero, tokens] }
            broken: boolean
            seen:
              { type: string, min: 1, description: "The region, what is there, and if it is broken, what should be." }
    expect:
      - that: output.rules.filter((it, index) => output.rules.findIndex((first) => first.rule == it.rule) == index).length == 9
        message: Report on each of the nine rules.
  - id: rules
    if: steps.judge
    findings: >-
      steps.judge.output.rules.filter((it) => it.broken)
        .map((it) => ({ severity: 'critical', problem: `The rule "${it.rule}" is broken. ${it.seen}` }))
    on: *stop
result:
  screenshots: ${{ steps.browser.output.pages.flatMap((page) => page.screenshots) }}
