flow: writers
expect:
  status: done
  prompts: { both/one: Work in /scenario/both.one, both/two: Work in /scenario/both.two }
