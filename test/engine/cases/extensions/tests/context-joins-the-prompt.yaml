flow: main
answers:
  parts/build/brief/context: { stdout: Use the blue palette }
expect: { status: done, prompts: { parts/build: Use the blue palette }, calls: { parts/build/brief/context: 4 } }
