flow: main
answers:
  lint: { code: 4, stdout: '[{"severity":"warning","problem":"nit"}]' }
expect: { status: done, findings: nit }
