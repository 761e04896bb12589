flow: main
changed: []
expect: { status: waiting, waiting: { edit: blocked }, prompts: { edit: Change something. } }
