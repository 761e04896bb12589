description: No browser is no pass, and nothing for a fixer.
flow: ux
inputs: { task: Keep a list }
vars: { serve: npm start }
answers:
  visual/browser: { code: 126 }
expect:
  waiting: visual/browser
  calls: { mend: 0, observers: 0 }
