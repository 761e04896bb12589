description: Not knowing is an answer.
flow: analyze
inputs: { task: Why was it slow on Monday? }
answers:
  look: { output: { answer: The code does not show it., how: One query a page., missing: The logs of Monday. } }
expect:
  path: [look]
  result: "Not enough data. The logs of Monday.\n\nThe code does not show it.\n\nHow it works: One query a page."
