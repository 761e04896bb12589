flow: main
answers:
  lint: { code: 2, stdout: '[{"severity":"suggestion","problem":"nit"}]' }
expect: { waiting: { lint: blocked }, findings: seems to have crashed }
