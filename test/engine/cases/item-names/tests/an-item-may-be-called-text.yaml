flow: main
expect: { status: done, prompts: { all/say: Say one } }
