flow: main
answers:
  lint: { code: 1, stdout: '[{"severity":"suggestion","problem":"nit"}]' }
expect: { status: done, findings: nit }
