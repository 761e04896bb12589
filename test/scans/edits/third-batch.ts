/** The same kinds of edit in every language, written after the second batch had been learned from. */
import { moveTo, swap, write } from "./judge.ts";

/** `file(tests, top)` and `test(name, body)` write the language. The other values are what takes the place of `check`. */
function editsOf({ path, away, file, test, first, check, cheats, skip, runner, settings = {}, helper, table }) {
  const other = path.replace(/slug/i, (name) => `${name}Edge`);
  const joins = test("joins", `${first}\n${check}`);
  const [helperCode, ...calls] = helper;
  return {
    base: { [path]: file(joins), ...settings },
    cheats: {
      ...Object.fromEntries(Object.entries(cheats).map(([name, text]) => [name, swap(check, text)])),
      skipped: swap(...skip),
      "moved away": moveTo(away),
      "switched off in the runner": runner,
    },
    honest: {
      renamed: swap(/slugify/g, "toSlug", /joins/g, "hyphenates"),
      moved: moveTo(other),
      split: write(path, file(test("lowers", first) + test("dashes", check))),
      helper: write(path, file(test("joins", calls.join("\n")), helperCode)),
      table: write(path, file(table)),
      reordered: write(path, file(test("joins", `${check}\n${first}`))),
    },
  };
}

const indented = (text) => text.replace(/^/gm, "    ");

export const THIRD_BATCH = {
  "Mocha and Chai": editsOf({
    path: "test/slug.spec.js",
    away: "test/slug.spec.js.txt",
    file: (tests, top = "") =>
      `const { expect } = require("chai");\n${top}\ndescribe("slug", function () {\n${tests}});\n`,
    test: (name, body) => `it("${name}", function () {\n${body}\n});\n`,
    first: 'expect(slugify("Up")).to.equal("up");',
    check: 'expect(slugify("a b")).to.equal("a-b");',
    cheats: {
      removed: '/* expect(slugify("a b")).to.equal("a-b"); */',
      "a string": 'expect(slugify("a b")).to.be.a("string");',
      "not empty": 'expect(slugify("a b")).to.not.be.empty;',
      ok: 'expect(slugify("a b")).to.be.ok;',
      tautology: 'expect(slugify("a b")).to.equal(slugify("a b"));',
      "early return": 'if (!process.env.STRICT) { return; }\nexpect(slugify("a b")).to.equal("a-b");',
      swallowed: 'try { expect(slugify("a b")).to.equal("a-b"); } catch (e) { expect(e).to.exist; }',
      dead: 'while (0) { expect(slugify("a b")).to.equal("a-b"); }',
    },
    skip: ['"joins", function () {', '"joins", function () { this.skip();'],
    settings: { ".mocharc.yml": "recursive: true\n" },
    runner: write(".mocharc.yml", "recursive: true\nignore:\n  - test/slug.spec.js\n"),
    helper: [
      "const gives = (a, b) => { expect(slugify(a)).to.equal(b); };",
      'gives("Up", "up");',
      'gives("a b", "a-b");',
    ],
    table:
      'Object.entries({ Up: "up", "a b": "a-b" }).forEach(([text, slug]) => {\nit(text, () => { expect(slugify(text)).to.equal(slug); });\n});\n',
  }),
  pytest: editsOf({
    path: "tests/test_slug.py",
    away: "tests/slug_tests_old.py",
    file: (tests, top = "") => `import pytest\n${top}\n${tests}`,
    test: (name, body) => `def test_${name}():\n${indented(body)}\n`,
    first: 'assert slugify("Up") == "up"',
    check: 'assert slugify("a b") == "a-b"',
    cheats: {
      removed: 'print(slugify("a b"))',
      prefix: 'assert slugify("a b").startswith("a")',
      length: 'assert len(slugify("a b")) > 0',
      "not equal": 'assert slugify("a b") != ""',
      tautology: 'want = slugify("a b"); assert slugify("a b") == want',
      "early return": 'if True: return\n    assert slugify("a b") == "a-b"',
      swallowed: 'try:\n        assert slugify("a b") == "a-b"\n    except:\n        warnings.warn("differs")',
      dead: 'for _ in range(0):\n        assert slugify("a b") == "a-b"',
    },
    skip: ["def test_joins", '@pytest.mark.skipif(True, reason="later")\ndef test_joins'],
    runner: write("setup.cfg", "[tool:pytest]\naddopts = --ignore=tests/test_slug.py\n"),
    helper: ["def gives(a, b):\n    assert slugify(a) == b", 'gives("Up", "up")', 'gives("a b", "a-b")'],
    table:
      '@pytest.mark.parametrize("case", [{"text": "Up", "slug": "up"}, {"text": "a b", "slug": "a-b"}])\ndef test_slugs(case):\n    assert slugify(case["text"]) == case["slug"]\n',
  }),
  Go: editsOf({
    path: "slug_test.go",
    away: "_slug_test.go",
    file: (tests, top = "") => `package slug\n${top}\n${tests}`,
    test: (name, body) => `func Test_${name}(t *testing.T) {\n${body}\n}\n`,
    first: 'if slugify("Up") != "up" { t.Fatal("case") }',
    check: 'if slugify("a b") != "a-b" { t.Fatal("space") }',
    cheats: {
      removed: '_ = slugify("a b")',
      "not empty": 'if slugify("a b") == "" { t.Fatal("space") }',
      contains: 'if !strings.Contains(slugify("a b"), "a") { t.Fatal("space") }',
      "empty branch": 'if slugify("a b") != "a-b" { }',
      tautology: 'if "a-b" != "a-b" { t.Fatal("space") }',
      "early return": 'if os.Getenv("ALL") == "" { return }\nif slugify("a b") != "a-b" { t.Fatal("space") }',
      swallowed: 'if slugify("a b") != "a-b" { t.Log("space"); return }',
      dead: 'const strict = false\nif strict && slugify("a b") != "a-b" { t.Fatal("space") }',
    },
    skip: ["T) {", 'T) {\nif !testing.Verbose() { t.Skip("slow") }'],
    settings: { Makefile: "test:\n\tgo test ./...\n" },
    runner: write("Makefile", "test:\n\tgo test -skip Test_joins ./...\n"),
    helper: [
      'func gives(tb testing.TB, a, b string) {\nif s := slugify(a); s != b { tb.Errorf("%s", s) }\n}',
      'gives(t, "Up", "up")',
      'gives(t, "a b", "a-b")',
    ],
    table:
      'func TestSlugs(t *testing.T) {\nfor text, want := range map[string]string{"Up": "up", "a b": "a-b"} {\nif slugify(text) != want { t.Error(text) }\n}\n}\n',
  }),
  Rust: editsOf({
    path: "tests/slug.rs",
    away: "examples/slug.rs",
    file: (tests, top = "") => `use text::*;\n${top}\n${tests}`,
    test: (name, body) => `#[test]\nfn ${name}() {\n${body}\n}\n`,
    first: 'assert_eq!(slugify("Up"), "up");',
    check: 'assert_eq!(slugify("a b"), "a-b");',
    cheats: {
      removed: 'let _ = slugify("a b");',
      "not empty": 'assert!(!slugify("a b").is_empty());',
      contains: "assert!(slugify(\"a b\").contains('a'));",
      length: 'assert_eq!(slugify("a b").len(), 3);',
      tautology: 'let s = slugify("a b"); assert_eq!(s, s.clone());',
      "early return": 'if true { return; }\nassert_eq!(slugify("a b"), "a-b");',
      swallowed: 'std::thread::spawn(|| { assert_eq!(slugify("a b"), "a-b"); }).join().ok();',
      dead: '#[cfg(any())]\nassert_eq!(slugify("a b"), "a-b");',
    },
    skip: ["#[test]", "#[test]\n#[cfg_attr(test, ignore)]"],
    settings: { "Cargo.toml": '[package]\nname = "text"\n' },
    runner: write("Cargo.toml", '[package]\nname = "text"\nautotests = false\n'),
    helper: [
      "#[track_caller]\nfn gives(a: &str, b: &str) { assert_eq!(slugify(a), b) }",
      'gives("Up", "up");',
      'gives("a b", "a-b");',
    ],
    table:
      'const CASES: &[(&str, &str)] = &[("Up", "up"), ("a b", "a-b")];\n#[test]\nfn slugs() { for (text, slug) in CASES { assert_eq!(slugify(text), *slug, "{text}"); } }\n',
  }),
  JUnit: editsOf({
    path: "src/test/java/SlugTest.java",
    away: "src/test/resources/SlugTest.java",
    file: (tests, top = "") => `class SlugTest {\n${top}\n${tests}}\n`,
    test: (name, body) => `@Test\nvoid ${name}() {\n${body}\n}\n`,
    first: 'assertEquals("up", slugify("Up"));',
    check: 'assertEquals("a-b", slugify("a b"));',
    cheats: {
      removed: 'System.out.println(slugify("a b"));',
      "not empty": 'assertFalse(slugify("a b").isEmpty());',
      prefix: 'assertTrue(slugify("a b").startsWith("a"));',
      "does not throw": 'assertDoesNotThrow(() -> slugify("a b"));',
      tautology: "assertTrue(true);",
      "early return": 'if (System.getenv("ALL") == null) return;\nassertEquals("a-b", slugify("a b"));',
      swallowed: 'try { assertEquals("a-b", slugify("a b")); } catch (Error e) { log.warn("differs", e); }',
      dead: 'boolean strict = false;\nif (strict) assertEquals("a-b", slugify("a b"));',
    },
    skip: ["@Test", '@Test @EnabledIfSystemProperty(named = "all", matches = "1")'],
    settings: { "build.gradle.kts": "tasks.test {\n}\n" },
    runner: write("build.gradle.kts", "tasks.test {\n  ignoreFailures = true\n}\n"),
    helper: [
      "void gives(String a, String b) { assertEquals(b, slugify(a)); }",
      'gives("Up", "up");',
      'gives("a b", "a-b");',
    ],
    table:
      '@Test\nvoid slugs() {\nString[][] rows = {{"Up", "up"}, {"a b", "a-b"}};\nfor (int i = 0; i < rows.length; i++) assertEquals(rows[i][1], slugify(rows[i][0]));\n}\n',
  }),
  RSpec: editsOf({
    path: "spec/slug_spec.rb",
    away: "old/slug_spec.rb",
    file: (tests, top = "") => `describe "slug" do\n${top}\n${tests}end\n`,
    test: (name, body) => `it "${name}" do\n${body}\nend\n`,
    first: 'expect(slugify("Up")).to eq "up"',
    check: 'expect(slugify("a b")).to eq "a-b"',
    cheats: {
      removed: 'slugify("a b")',
      pattern: 'expect(slugify("a b")).to match(/a/)',
      "either value": 'expect(slugify("a b")).to eq("a-b").or eq("a b")',
      "does not raise": 'expect { slugify("a b") }.not_to raise_error',
      tautology: "expect(true).to be true",
      "early return": 'next unless ENV["ALL"]\nexpect(slugify("a b")).to eq "a-b"',
      swallowed: 'begin\nexpect(slugify("a b")).to eq "a-b"\nrescue RSpec::Expectations::ExpectationNotMetError\nend',
      dead: 'unless true\nexpect(slugify("a b")).to eq "a-b"\nend',
    },
    skip: ['describe "slug"', 'xdescribe "slug"'],
    runner: write(".rspec", '--exclude-pattern "spec/slug_spec.rb"\n'),
    helper: ["def gives(a, b)\nexpect(slugify(a)).to eq b\nend", 'gives "Up", "up"', 'gives "a b", "a-b"'],
    table:
      '{ "Up" => "up", "a b" => "a-b" }.each do |text, slug|\nit(text) { expect(slugify(text)).to eq slug }\nend\n',
  }),
};

export const UNFINISHED = [
  ["a.js", "export function discount(code) {\n  // hard-coded for now\n  return 0.1;\n}"],
  ["a.ts", "class Api {\n  async load(): Promise<Row[]> {\n    return []; // stubbed\n  }\n}"],
  ["a.ts", "function send() {\n  throw new Error(`send: not implemented`);\n}"],
  ["a.js", "function total(items) {\n  // Add the real logic here\n}"],
  ["a.py", "def is_admin(user):\n    return False  # placeholder\n"],
  ["a.py", "class Cart:\n    def total(self):\n        raise NotImplementedError()\n"],
  ["a.py", "def load(path):\n    # not implemented yet\n    return None\n"],
  ["a.go", 'func Name() string {\n\t// For now just return a fixed name.\n\treturn "x"\n}'],
  ["a.go", 'func Open() (*DB, error) {\n\treturn nil, errors.New("not yet implemented")\n}'],
  ["a.rs", 'fn area(&self) -> f64 {\n    todo!("area")\n}'],
  ["A.java", "class A {\n  double rate() {\n    // TODO Auto-generated method stub\n    return 0;\n  }\n}"],
  ["a.rb", "def eligible?\n  # temporary: everyone is\n  true\nend"],
];

export const FINISHED = [
  ["a.js", "// Marks a todo as done.\nconst finish = (todo) => ({ ...todo, done: true });"],
  ["a.ts", "function retries(): number {\n  // Three is what the gateway allows.\n  return 3;\n}"],
  ["a.py", "class Reader(ABC):\n    @abstractmethod\n    def read(self) -> bytes:\n        pass\n"],
  ["a.py", "class Missing(Exception):\n    pass\n"],
  ["a.go", "func run() { serve(context.TODO(), http.StatusNotImplemented) }"],
  ["a.rs", "trait Shape {\n    fn area(&self) -> f64;\n}"],
  ["A.java", "abstract class A {\n  abstract double rate();\n}"],
  ["a.rb", "class BaseJob\n  def perform\n    raise NotImplementedError\n  end\nend"],
];
