description: No edit may skip a test, or focus one so that the others do not run.
rules:
  # Only added lines are judged, so a file that already skips a test can still be edited.
  - id: no-skipped-tests
    write:
      - "**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
      - "**/*.{py,go,rs,java,kt,rb,cs,php}"
    content:
      # After `s/` it is what sed takes out, and `it.skip(1)` is an iterator.
      - '(?<!\bs[/|]|[\w.$])(it|test|describe|context|suite)(\.\w+)?(\.skip|\.only|\.fixme)(\.each)?\s*(`|\((?!\w+\)))'
      - '(?<!\bs[/|]|[\w.$])((xit|xtest|xdescribe|fdescribe)[( ][''"`]|fit\([''"`]|this\.skip\(\))'
      - '(?<![\w.$])(it|test|describe)\([^\n{}]{1,200}, \{ ?(skip|only): (true|[''"])'
      - '(?<!\bs[/|])(pytest\.mark\.(skip|xfail)\b|@unittest\.skip\b|pytest\.skip\(|\.skipTest\()'
      - '(?<!\bs[/|])(\bt\.Skip(f|Now)?\(|markTestSkipped\(|\[(Fact|Theory)\(Skip\b)'
      - '(?<!\bs[/|])(#\[ignore\b|@Disabled\b|@Ignore\b)'
    action: deny
    reason: A test that does not run proves nothing. Make it pass, or tell the user why it cannot.
    examples:
      match:
        - it.skip("adds", () => {
        - describe.only('cart', () => {
        - test.describe.skip("checkout", () => {
        - xit("adds", () => {
        - "@pytest.mark.skip(reason='flaky')"
        - t.Skip("flaky")
        - "#[ignore]"
        - "@Disabled"
        - sed -i 's/it(/it.skip(/' test/cart.test.js
      ignore:
        - it("skips empty lines", () => {
        - const page = query.skip(10).limit(10);
        - process.exit("done")
        - "@pytest.mark.skipif(sys.platform == 'win32', reason='needs sh')"
        - sed -i 's/it.only(/it(/' test/cart.test.js
        - echo 'Never commit it.only(...)' >> CONTRIBUTING.md
