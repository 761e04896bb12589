description: Draws a static mock with real copy, holds it to the design checklist, and has you approve it. Changes nothing.
inputs:
  task: { type: string, description: What the page is for. }
  width: { type: integer, min: 200, max: 4000, default: 1440, description: "The width of the design, in pixels." }
steps:
  - id: draw
    agent: designer
    prompt: |
      Draw this page as one static HTML file, with its styles inside it, at ${{ run.dir }}/mock.html

      Write the real copy and show believable data. Take colours, type and spacing from the project, where it has them.
      It must hold from 320 to 1440 px wide, with a contrast of 4.5:1, text of 12 px and targets of 24×24 px or more.
      Use no emoji, no gradient on a field, a row or the body, and no comments. Keep to three main actions.

      ${{ inputs.task }}
  - id: drawn
    scan: artifacts
    with: { files: [mock.html] }
    on:
      fail: { goto: draw, max: 1 }
  - id: visual
    flow: visual
    with:
      pages: ["${{ run.dir }}/mock.html"]
      widths: [320, 768, 1024, 1440, "${{ inputs.width }}"]
      checklist: true
    on:
      fail: draw
  - id: approve
    ask: Open ${{ run.dir }}/mock.html in a browser. Should the page look like this? If not, say in a note what to change.
    on:
      fail: draw
result:
  html: ${{ run.dir }}/mock.html
  image: ${{ steps.visual.output.screenshots.find((file) => file.endsWith(`-${inputs.width}.png`)) ?? '' }}
