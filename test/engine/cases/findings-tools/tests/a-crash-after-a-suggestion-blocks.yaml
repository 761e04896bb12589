flow: main
answers:
  lint: { code: 1, stdout: '[{"severity":"suggestion","problem":"nit"}]', stderr: Out of memory }
expect: { waiting: { lint: blocked }, findings: seems to have crashed }
