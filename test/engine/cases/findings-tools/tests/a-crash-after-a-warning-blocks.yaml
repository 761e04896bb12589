flow: main
answers:
  lint: { code: 1, stdout: '[{"severity":"warning","problem":"nit"}]', stderr: Traceback }
expect: { waiting: { lint: blocked }, findings: seems to have crashed }
