description: An answer that keeps naming places which do not exist is not handed on.
flow: analyze
inputs: { task: What is wrong with the cache? }
answers:
  look: { output: { answer: It leaks., how: A map., problems: [{ location: "gone.js:1", problem: It leaks }] } }
  grounded: { code: 1, stdout: "There is no gone.js:1." }
expect:
  status: failed
  findings: [There is no gone.js]
