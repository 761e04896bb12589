flow: main
answers:
  confirm: { choice: reject, note: Not this way }
expect: { status: waiting, waiting: { confirm: verdict }, findings: [Not this way] }
