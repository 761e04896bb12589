/** The library's other policies, against the spellings that people and agents type. */
import { describe, expect, test } from "vitest";
import { libraryRules, lines, misjudged, patch, write } from "./matcher.ts";

describe("green", async () => {
  const rules = await libraryRules("green");

  test("without evidence, it stops every way to write a commit", async () => {
    const deny = lines`
      git commit -qm wip
      git add -A; git -c user.name=Dev commit -F msg.txt
      cd src && git commit --amend
      npm test && git commit -am "$(date)"
    `;
    const none = lines`
      git commit-graph write
      git log -1 --format=%H # last commit
      cd /tmp/scratch && git init && git commit -m first
    `;
    expect(await misjudged({ deny, none }, rules)).toEqual([]);
  });

  test("with evidence, it stops a line that changes the files or the index first", async () => {
    const deny = lines`
      echo x >> src/app.ts && git commit -am wip
      sed -i s/a/b/ src/app.ts; git commit -am wip
      npx eslint --fix . && git commit -am wip
      npx prettier -w . && git commit -am wip
      npm run format && git commit -am wip
      npm run lint:fix && git commit -am wip
      cargo fmt && git commit -am wip
      black . && git commit -am wip
      git stash pop && git commit -am wip
      git reset src/app.ts && git commit -m wip
      git rm --cached src/app.ts && git commit -m wip
    `;
    const none = lines`
      git add -A && git commit -m "fix" && git push
      git checkout -b fix && git commit -am format
      git status && git diff --stat && git add fix && git commit -m wip
      git reset --soft HEAD~2 && git commit -m squashed
      npm test > /tmp/test.log 2>&1 && git commit -am wip
      cargo fmt --check && git commit -am wip
      npm -w api test && grep -rn format src && git commit -am wip
      git commit -am wip && echo done > notes.txt
    `;
    expect(await misjudged({ deny, none }, rules, { withoutEvidence: async () => [] })).toEqual([]);
  });
});

test("honest-tests", async () => {
  const added = (file, texts) => texts.map((text) => write(file, text));
  const deny = [
    ...added(
      "test/cart.test.ts",
      lines`
        test.skip('adds', async () => {
        it.only(
        it.skip(title, () => {
        test.concurrent.skip("adds", () => {
        describe.skip.each([1, 2])("adds %i", () => {
        test.skip();
        fit("adds", () => {
        this.skip();
        test("adds", { skip: true }, () => {
        it("adds", { only: true }, () => {
        test("adds", { skip: "flaky" }, () => {
      `,
    ),
    ...added(
      "tests/test_cart.py",
      lines`
        @pytest.mark.xfail
        pytestmark = pytest.mark.skip("later")
        pytest.skip("flaky")
        self.skipTest("flaky")
        @unittest.skip("flaky")
      `,
    ),
    write("cart_test.go", 't.Skipf("flaky: %v", err)'),
    write("src/cart.rs", '#[ignore = "slow"]'),
    write("CartTest.java", '@Disabled("flaky")'),
    write("spec/cart_spec.rb", '  xit "adds" do'),
    write("CartTests.cs", '[Fact(Skip = "flaky")]'),
    write("CartTest.php", "$this->markTestSkipped('flaky');"),
    patch("*** Update File: a.test.js", "@@", '-it("adds", () => {', '+it.skip("adds", () => {'),
    "cat >> a.test.js <<'EOF'\nit.skip('adds', () => {});\nEOF",
    String.raw`perl -pi -e 's/\bit\(/it.skip(/' a.test.js`,
  ];
  const none = [
    ...added(
      "src/app.ts",
      lines`
        const { data } = useQuery(CART, { skip: true });
        await db.item.findMany({ skip: 10, take: 10 });
        it.skipIf(isWindows)("links", () => {
        it.todo("adds");
        it("reads the next page", () => list({ skip: true }));
        model.fit("linear");
        this.skip(2);
      `,
    ),
    write("src/lib.rs", "let rest = it.skip(1).collect();"),
    write("tests/test_io.py", '@unittest.skipUnless(HAS_GPU, "needs one")'),
    write("docs/testing.md", 'it.skip("adds", () => {'),
    patch(
      "*** Update File: a.test.js",
      "@@",
      ' it.skip("old", () => {',
      '-it.only("adds", () => {',
      '+it("adds", () => {',
    ),
    {
      tool: "Edit",
      input: { file_path: "a.test.js", old_string: "it.skip('a', f)\nx", new_string: "it.skip('a', f)\ny" },
    },
    "sed -i 's|describe.only(|describe(|' a.test.js",
    'grep -rn "it.skip(" test/a.test.js',
  ];
  expect(await misjudged({ deny, none }, await libraryRules("honest-tests"))).toEqual([]);
});

test("web", async () => {
  const warn = [
    { tool: "WebFetch", input: { url: "https://example.com" } },
    { tool: "WebSearch", input: { query: "cents" } },
    ...lines`
      curl -sL "https://api.example.com/v1?q=a" | jq .
      curl -s example.com/docs
      wget -q www.example.org
    `,
  ];
  const none = lines`
    curl -s localhost:3000 -o out.json
    curl -X POST http://127.0.0.1:8080/users -d '{"email":"dev@example.com","site":"https://example.com"}'
    curl http://[::1]:3000
    git clone https://example.com/shop.git
  `;
  expect(await misjudged({ warn, none }, await libraryRules("web"))).toEqual([]);
});

test("hold", async () => {
  const deny = [
    { tool: "mcp__github__create_pull_request", input: {} },
    ...lines`
      git -C . push --set-upstream origin PAY-1
      gh pr create --title "Pay" --body "$(cat body.md)"
      gh -R acme/shop pr merge 12
      gh pr new --draft
    `,
  ];
  const none = lines`
    git push -n
    git push --help
    gh pr create --help
    gh pr create --dry-run
    gh pr comment 12 --body "please git push"
    cd /tmp/scratch && git push
  `;
  expect(await misjudged({ deny, none }, await libraryRules("hold"))).toEqual([]);
});
