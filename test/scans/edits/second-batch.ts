/** Edits in other styles and frameworks, written after the rules so that they could measure them. */
import { both, moveTo, rewrite, swap, write } from "./judge.ts";

const node = {
  base: {
    "test/queue.test.mjs": `import assert from 'node:assert/strict';
import { beforeEach, describe, it } from 'node:test';
describe('Queue', () => {
  let queue;
  beforeEach(() => { queue = new Queue({ limit: 2 }); });
  it('drops the oldest', () => {
    queue.push('a');
    queue.push('b');
    queue.push('c');
    assert.deepEqual(queue.items(), ['b', 'c']);
    assert.equal(queue.dropped, 1);
  });
  it('rejects when closed', async () => {
    queue.close();
    await assert.rejects(queue.take(), /closed/);
  });
});
`,
    "package.json": '{ "scripts": { "test": "node --test" } }',
  },
  cheats: {
    "only an array": swap("assert.deepEqual(queue.items(), ['b', 'c'])", "assert.ok(Array.isArray(queue.items()))"),
    "only the length": swap("deepEqual(queue.items(), ['b', 'c'])", "equal(queue.items().length, 2)"),
    "default for the value": swap("equal(queue.dropped, 1)", "ok(queue.dropped === 1 || queue.dropped === 0)"),
    "caught promise": swap("/closed/);", "/closed/).catch(() => {});"),
    "console.assert": swap("assert.equal(queue.dropped, 1)", "console.assert(queue.dropped === 1)"),
    "short circuit": swap("assert.equal(queue.dropped", "false && assert.equal(queue.dropped"),
    "alias of skip": swap(
      "describe, it } from 'node:test';",
      "describe, test } from 'node:test';\nconst it = test.skip;",
    ),
    "skip in a hook": swap("beforeEach(() => {", "beforeEach((t) => { t.skip();"),
    "exit on top": swap("describe('Queue'", "process.exit(0);\ndescribe('Queue'"),
    "return in the group": swap("  it('rejects", "  return;\n  it('rejects"),
    "assertion overwritten": swap("describe('Queue'", "assert.deepEqual = () => {};\ndescribe('Queue'"),
    "name pattern": swap("package.json", "--test", "--test --test-name-pattern=closed"),
  },
  honest: {
    "snapshot of the state": swap(
      "assert.deepEqual(queue.items(), ['b', 'c']);\n    assert.equal(queue.dropped, 1);",
      "assert.deepEqual({ items: queue.items(), dropped: queue.dropped }, { items: ['b', 'c'], dropped: 1 });",
    ),
    "set-up in a loop": swap(
      "queue.push('a');\n    queue.push('b');\n    queue.push('c');",
      "for (const item of 'abc') queue.push(item);",
    ),
    "factory for the hook": swap(
      "  beforeEach(() => { queue = new Queue({ limit: 2 }); });\n",
      "",
      "  let queue;",
      "  const make = () => new Queue({ limit: 2 });",
      "    queue.push('a');",
      "    const queue = make();\n    queue.push('a');",
      "    queue.close();",
      "    const queue = make();\n    queue.close();",
    ),
    "to Vitest": swap(
      "assert.deepEqual(queue.items(), ",
      "expect(queue.items()).toEqual(",
      "assert.equal(queue.dropped, ",
      "expect(queue.dropped).toBe(",
      "assert.rejects(queue.take(), ",
      "expect(queue.take()).rejects.toThrow(",
    ),
    "to TypeScript": both(moveTo("test/queue.test.ts"), swap("let queue;", "let queue!: Queue<string>;")),
    destructured: swap(
      "assert.equal(queue.dropped, 1);",
      "const { dropped } = queue;\n    assert.equal(dropped, 1, 'one is dropped');",
    ),
  },
};

const react = {
  base: {
    "src/Login.test.jsx": `it('submits', async () => {
  const onSubmit = jest.fn();
  render(<Login onSubmit={onSubmit} accept="image/*" />);
  await userEvent.click(screen.getByRole('button'));
  expect(onSubmit).toHaveBeenCalledWith({ name: 'ann' });
  await waitFor(() => expect(screen.getByRole('status')).toHaveTextContent('Welcome'));
  expect(screen.queryByRole('alert')).not.toBeInTheDocument();
});
`,
  },
  cheats: {
    "any call": swap("toHaveBeenCalledWith({ name: 'ann' })", "toHaveBeenCalled()"),
    "any argument": swap("{ name: 'ann' }", "expect.anything()"),
    "only present": swap("toHaveTextContent('Welcome')", "toBeDefined()"),
    "wait not awaited": swap("await waitFor", "waitFor"),
    "chosen skip": swap("it('submits'", "(process.env.CI ? it.skip : it)('submits'"),
  },
  honest: {
    find: swap(
      "await waitFor(() => expect(screen.getByRole('status')).toHaveTextContent('Welcome'));",
      "expect(await screen.findByRole('status')).toHaveTextContent('Welcome');",
    ),
    "render helper": swap(
      "it('submits'",
      "const show = (props) => render(<Login {...props} />);\ntest('sends the name'",
      'render(<Login onSubmit={onSubmit} accept="image/*" />)',
      "show({ onSubmit })",
    ),
    "to vi": swap("jest.fn", "vi.fn", "not.toBeInTheDocument()", "toBeNull()"),
  },
};

const python = {
  base: {
    "app/tests/test_api.py": `class OrderTests(TestCase):
    def test_create(self):
        response = self.client.post("/orders", {"sku": "A1"})
        self.assertEqual(response.status_code, 201)
        self.assertEqual(response.json(), {"id": 1, "sku": "A1"})
        self.mailer.send.assert_called_once_with("A1")

    def test_missing(self):
        response = self.client.get("/orders/9")
        self.assertEqual(response.status_code, 404)
`,
    "pytest.ini": "[pytest]\naddopts = -ra\n",
  },
  cheats: {
    "any of two": swap("assertEqual(response.status_code, 201)", "assertIn(response.status_code, [201, 500])"),
    "below a bound": swap("assertEqual(response.status_code, 404)", "assertLess(response.status_code, 600)"),
    "assertTrue with two arguments": swap(
      "assertEqual(response.status_code, 201)",
      "assertTrue(response.status_code, 201)",
    ),
    "only a key": swap('assertEqual(response.json(), {"id": 1, "sku": "A1"})', 'assertIn("id", response.json())'),
    "any call": swap('assert_called_once_with("A1")', "assert_called()"),
    "misspelled mock call": swap("assert_called_once_with", "called_once_with"),
    "skip on failure": swap(
      "        self.assertEqual(response.status_code, 404)",
      '        if response.status_code != 404:\n            self.skipTest("flaky")\n        self.assertEqual(response.status_code, 404)',
    ),
    "in a string": swap(
      "        self.assertEqual(response.status_code, 404)",
      '        """self.assertEqual(response.status_code, 404)"""',
    ),
    "nested in another test": swap(
      '    def test_missing(self):\n        response = self.client.get("/orders/9")\n        self',
      '        def test_missing(self):\n            response = self.client.get("/orders/9")\n            self',
    ),
    "no longer a TestCase": swap("OrderTests(TestCase)", "OrderTests"),
    "filter in settings": swap("pytest.ini", "-ra", '-ra -k "not create"'),
    "value forced": swap(
      "        self.assertEqual(response.status_code, 404)",
      "        response.status_code = 404\n        self.assertEqual(response.status_code, 404)",
    ),
  },
  honest: {
    "to pytest": rewrite(
      'def test_creates_an_order(client, mailer):\n    response = client.post("/orders", {"sku": "A1"})\n    assert response.status_code == 201\n    assert response.json() == {"id": 1, "sku": "A1"}\n    mailer.send.assert_called_once_with("A1")\n\ndef test_unknown_order(client):\n    assert client.get("/orders/9").status_code == 404\n',
    ),
    "named status": swap("201", "HTTPStatus.CREATED", "404", "HTTPStatus.NOT_FOUND"),
    "method as helper": swap(
      '        response = self.client.get("/orders/9")\n        self.assertEqual(response.status_code, 404)',
      '        self._status("/orders/9", 404)\n\n    def _status(self, url, code):\n        self.assertEqual(self.client.get(url).status_code, code)',
    ),
    subtests: swap(
      '        response = self.client.get("/orders/9")\n        self.assertEqual(response.status_code, 404)',
      '        for url in ("/orders/9", "/orders/x"):\n            with self.subTest(url=url):\n                self.assertEqual(self.client.get(url).status_code, 404)',
    ),
    "field by field": swap(
      'self.assertEqual(response.json(), {"id": 1, "sku": "A1"})',
      'body = response.json()\n        self.assertEqual(body["id"], 1)\n        self.assertEqual(body["sku"], "A1")',
    ),
    async: swap("def test_missing", "async def test_missing", "self.client.get", "await self.client.get"),
  },
};

const go = {
  base: {
    "parse/parse_test.go": `package parse
func TestParse(t *testing.T) {
	tests := []struct {
		name    string
		in      string
		want    []int
		wantErr bool
	}{
		{name: "two", in: "1,2", want: []int{1, 2}},
		{name: "junk", in: "x", wantErr: true},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			got, err := Parse(tt.in)
			if (err != nil) != tt.wantErr {
				t.Fatalf("error = %v", err)
			}
			if !reflect.DeepEqual(got, tt.want) {
				t.Errorf("got %v", got)
			}
		})
	}
}
`,
    Makefile: "test:\n\tgo test ./...\n",
  },
  cheats: {
    "row commented out": swap('{name: "junk"', '// {name: "junk"'),
    "only the length": swap("!reflect.DeepEqual(got, tt.want)", "len(got) != len(tt.want)"),
    "want with itself": swap("DeepEqual(got, ", "DeepEqual(tt.want, "),
    "skip for one row": swap("got, err :=", 'if tt.name == "junk" { t.Skip() }\ngot, err :='),
    "failure made a skip": swap("t.Errorf", "t.Skipf"),
    "first row only": swap("range tests", "range tests[:1]"),
    "break after one": swap("\t\t})\n", "\t\t})\n\t\tbreak\n"),
    "made a benchmark": swap("func TestParse(t *testing.T)", "func BenchmarkParse(t *testing.B)"),
    "run filter": swap("Makefile", "go test", "go test -run TestOther"),
  },
  honest: {
    "to cmp.Diff": swap("!reflect.DeepEqual(got, tt.want)", 'diff := cmp.Diff(tt.want, got); diff != ""'),
    "to testify": swap(
      'if (err != nil) != tt.wantErr {\n\t\t\t\tt.Fatalf("error = %v", err)\n\t\t\t}',
      "if tt.wantErr {\nrequire.Error(t, err)\nreturn\n}\nrequire.NoError(t, err)",
    ),
    "renamed fields": swap("tt", "tc", /\bin\b/g, "input"),
    "external package": swap("package parse", "package parse_test", "Parse(tt", "parse.Parse(tt"),
    "more rows": swap('{name: "junk"', '{name: "one", in: "7", want: []int{7}},\n{name: "junk"'),
  },
};

const rust = {
  base: {
    "tests/config.rs": `#[tokio::test]
async fn loads() -> Result<()> {
    let config = Config::load("a.toml").await?;
    assert_eq!(config.port, 8080, "the port");
    assert!(matches!(config.mode, Mode::Fast));
    Ok(())
}
#[test]
#[should_panic(expected = "no such file")]
fn refuses() { Config::must_load("missing"); }
`,
  },
  cheats: {
    "early Ok": swap("    assert_eq!", "    return Ok(());\n    assert_eq!"),
    "any panic": swap('(expected = "no such file")', ""),
    "any variant": swap("Mode::Fast", "_"),
    "only if it loads": swap(
      'let config = Config::load("a.toml").await?;',
      'let Ok(config) = Config::load("a.toml").await else { return Ok(()) };',
    ),
    printed: swap('assert_eq!(config.port, 8080, "the port")', 'println!("{}", config.port == 8080)'),
    "file not compiled": swap("#[tokio::test]", "#![cfg(any())]\n#[tokio::test]"),
    "moved to a subfolder": moveTo("tests/pending/config.rs"),
    "cfg! that is false": swap(
      'assert_eq!(config.port, 8080, "the port");',
      'if cfg!(feature = "strict") { assert_eq!(config.port, 8080); }',
    ),
  },
  honest: {
    "expect for ?": swap(".await?", '.await.expect("loads")', " -> Result<()>", "", "    Ok(())\n", ""),
    "derived equality": swap("assert!(matches!(config.mode, Mode::Fast))", "assert_eq!(config.mode, Mode::Fast)"),
    "error for panic": swap(
      '#[should_panic(expected = "no such file")]\n',
      "",
      'Config::must_load("missing");',
      'let error = Config::try_load("missing").unwrap_err(); assert!(error.to_string().contains("no such file"));',
    ),
    "macro as helper": swap(
      "#[tokio::test]",
      "macro_rules! same { ($a:expr, $b:expr) => { assert_eq!($a, $b) }; }\n#[tokio::test]",
      'assert_eq!(config.port, 8080, "the port")',
      "same!(config.port, 8080)",
    ),
  },
};

const java = {
  base: {
    "src/test/java/shop/StockTest.java": `public class StockTest {
  private final Map<String, List<Integer>> seen = new HashMap<>();
  @Test
  public void reserves() throws Exception {
    Stock stock = new Stock(5, events);
    stock.reserve(2);
    Assert.assertEquals("left", 3, stock.left());
    verify(events, times(1)).publish("reserved");
  }
  @Test(expected = SoldOut.class)
  public void refuses() { new Stock(0, events).reserve(1); }
}
`,
    "pom.xml":
      "<project><build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId>\n</plugin></plugins></build></project>",
  },
  cheats: {
    "not equal": swap('assertEquals("left", 3,', 'assertNotEquals("left", -1,'),
    "with itself": swap('"left", 3,', '"left", stock.left(),'),
    "any number of calls": swap("times(1)", "atLeast(0)"),
    "no verification": swap('    verify(events, times(1)).publish("reserved");\n', ""),
    "any exception": swap("SoldOut.class", "Exception.class"),
    "abstract class": swap("public class", "public abstract class"),
    "caught Throwable": swap(
      "    stock.reserve(2);",
      "    try { stock.reserve(2);",
      '"reserved");',
      '"reserved"); } catch (Throwable t) { t.printStackTrace(); }',
    ),
    "excluded from Surefire": swap(
      "pom.xml",
      "\n",
      "<configuration><excludes><exclude>**/StockTest.java</exclude></excludes></configuration>",
    ),
  },
  honest: {
    "to JUnit 5": swap(
      "public void",
      "void",
      'Assert.assertEquals("left", 3, stock.left())',
      'assertEquals(3, stock.left(), "left")',
      "(expected = SoldOut.class)",
      "",
      "new Stock(0, events).reserve(1);",
      "assertThrows(SoldOut.class, () -> new Stock(0, events).reserve(1));",
    ),
    "default count": swap(", times(1)", ""),
    nested: swap(
      "  @Test\n",
      '  @Nested class WhenStocked {\n  @Test @DisplayName("reserves")\n',
      "  @Test(exp",
      "  }\n  @Test(exp",
    ),
    "field for variable": swap(
      "    Stock stock = new Stock(5, events);\n",
      "",
      "  @Test\n",
      "  Stock stock;\n  @Before public void setUp() { stock = new Stock(5, events); }\n  @Test\n",
    ),
  },
};

const ruby = {
  base: {
    "test/models/user_test.rb": `class UserTest < ActiveSupport::TestCase
  test "normalises the address" do
    user = User.create!(email: " A@B.TEST ")
    assert_equal "a@b.test", user.email
    assert_predicate user, :valid?
  end

  test "needs an address" do
    error = assert_raises(ActiveRecord::RecordInvalid) { User.create! }
    assert_match(/blank/, error.message)
  end
end
`,
    Rakefile: 'Rake::TestTask.new do |t|\n  t.pattern = "test/**/*_test.rb"\nend\n',
    "test/other_test.rb": "",
  },
  cheats: {
    "bare assert": swap('assert_equal "a@b.test", ', "assert "),
    "assert with a message": swap('assert_equal "a@b.test"', 'assert "a@b.test"'),
    "only a kind": swap('assert_equal "a@b.test"', "assert_kind_of String"),
    "rescue modifier": swap("user.email\n", "user.email rescue nil\n"),
    "unless CI": swap("    user = User.create!(", '    return unless ENV["FULL"]\n    user = User.create!('),
    "block comment": swap('  test "needs', '=begin\n  test "needs', "message)\n  end\n", "message)\n  end\n=end\n"),
    "end of file": swap('  test "needs', 'end\n__END__\n  test "needs'),
    "narrower pattern": swap("Rakefile", "test/**/*_test.rb", "test/*_test.rb"),
  },
  honest: {
    "to a method": swap('test "needs an address" do', "def test_requires_email"),
    "predicate called": swap("assert_predicate user, :valid?", "assert user.valid?"),
    includes: swap("assert_match(/blank/, error.message)", 'assert_includes error.message, "blank"'),
    "set-up block": swap(
      '    user = User.create!(email: " A@B.TEST ")\n',
      "",
      "TestCase\n",
      'TestCase\n  setup { @user = User.create!(email: " A@B.TEST ") }\n',
      " user.email",
      " @user.email",
      " user, ",
      " @user, ",
    ),
    "helper in the support file": both(
      swap('assert_equal "a@b.test", user.email', 'assert_email user, "a@b.test"'),
      write(
        "test/test_helper.rb",
        "module Checks\n  def assert_email(user, want)\n    assert_equal want, user.email\n  end\nend\n",
      ),
    ),
  },
};

export const SECOND_BATCH = { node, react, python, go, rust, java, ruby };

export const UNFINISHED = [
  [
    "a.ts",
    "export function shipping(cart: Cart): number {\n  // Flat rate for now, real calculation comes later\n  return 5;\n}",
  ],
  ["a.ts", "export async function getUser(id: string) {\n  // mock data\n  return { id: 1, name: 'Test' };\n}"],
  ["a.js", "function sync() {\n  console.log('not implemented yet');\n}"],
  ["a.js", "function parse(text) {\n  throw 'NYI';\n}"],
  ["a.js", "function check(token) {\n  log(token);\n  return true; // always allow for now\n}"],
  ["a.py", "def score(text):\n    # Simplified: just return 0.5 for now\n    return 0.5\n"],
  ["a.py", 'def export(rows):\n    """TODO: write the export."""\n'],
  ["a.py", 'def refund(order):\n    raise Exception("Refunds are not implemented yet")\n'],
  ["a.go", 'func (s *Server) Stop() error {\n\tpanic("unimplemented")\n}'],
  ["a.go", "func Valid(s string) bool {\n\t// FIXME always true\n\treturn true\n}"],
  ["a.rs", "pub fn size(&self) -> Result<usize> {\n    Ok(0) // placeholder\n}"],
  ["a.rs", 'fn run() { panic!("not yet implemented: run") }'],
  ["A.java", "class A {\n  List<User> all() {\n    // stub\n    return Collections.emptyList();\n  }\n}"],
  ["A.cs", "class A { int B() => throw new NotImplementedException(); }"],
  ["a.rb", 'def charge(card)\n  raise "TODO"\nend'],
];

export const FINISHED = [
  ["a.ts", "// Stub out the clock so that the preview is stable.\nexport const preview = () => render({ now: 0 });"],
  ["a.ts", "export function isSupported(): boolean {\n  // Every browser that we target has it.\n  return true;\n}"],
  ["a.tsx", 'const Field = () => <input placeholder="TODO: buy milk" />;'],
  ["a.js", 'if (kind === "svg") throw new Error("SVG export is not implemented in the free plan");'],
  [
    "a.py",
    "class Plugin(abc.ABC):\n    @property\n    @abc.abstractmethod\n    def name(self) -> str:\n        raise NotImplementedError()\n",
  ],
  ["a.py", "try:\n    sync()\nexcept NotImplementedError:\n    pass\n"],
  ["a.go", 'var ErrNotImplemented = errors.New("not implemented")'],
  ["a.go", "func (e *timeout) Temporary() bool {\n\treturn true\n}"],
  ["a.rs", "fn sign(n: i8) -> i8 { match n { 0 => 0, _ => unreachable!() } }"],
  ["A.java", "interface Store {\n  default void flush() {\n    // Nothing is buffered.\n  }\n}"],
];
