import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { locations, stage } from "#support/effects.ts";
import { LARGE_FILE_BYTES } from "#workspace/git/survey.ts";

// Put together here, so that this file holds no credential.
const TOKEN = ["ghp", "Zk3Qm8Lw1Xb7Vn4Tc9Ry2Hs6Jd5Fg0PaU7eB"].join("_");
const AWS_KEY = ["AKIA", "Q3EGRT5YHN7MWX2Z"].join("");
const pem = (edge) => `-----${edge} RSA PRIVATE KEY-----\n`;
const KEY = `${pem("BEGIN")}MII${"Ab3d".repeat(15)}\n${"Zy9x".repeat(16)}\n${pem("END")}`;

describe("secrets", () => {
  test("are found on added lines only, and never repeated", async () => {
    const box = stage({
      "old.js": `const old = "${TOKEN}";\n`,
      "moved.js": `// As it was.\nconst moved = "${TOKEN}";\n`,
    });
    box.git("mv", "moved.js", "renamed.js");
    box.write(
      "old.js",
      `// New.\nconst old = "${TOKEN}";\nconst key = "${AWS_KEY}";\nconst AWS_ACCOUNT_ID = "123456789012";\n`,
    );
    box.writeAll({
      "my keys/id": `x\n${KEY}`,
      "dos.env": `\ufeffA=1\r\nB=${TOKEN}\r\n`,
      "stub.js": `// TODO: drop ${TOKEN}\n`,
    });
    const findings = await box.scan("secrets");
    expect(locations(findings)).toEqual(["dos.env:2", "my keys/id:2", "old.js:3", "stub.js:1"]);
    expect(JSON.stringify([findings, await box.scan("stubs")])).not.toMatch(/Zk3Q|Q3EG|Ab3d/);
    expect(locations(await box.scan("secrets", { ignore: ["my keys", "*.js"] }))).toEqual(["dos.env:2"]);
  });

  test("are not blanks to fill in, or stock logins for a local server", async () => {
    const url = (login, host) => `URL=postgres://${login}@${host}:5432/app`;
    const harmless = [
      url("postgres:postgres", "localhost"),
      url("app:changeme", "db"),
      url("app:<password>", "db.acme.test"),
      `GITHUB_TOKEN=ghp_${"x".repeat(36)}`,
      `SLACK=${["xoxb", "your", "bot", "token"].join("-")}`,
    ];
    const real = [
      url("postgres:postgres", "db.acme.test"),
      url("app:h8Gk2mQz91xT", "localhost"),
      url("app:h8Gk2mQz91xT", "in-your-cloud.test"),
    ];
    const box = stage();
    box.write(".env.example", [...real, ...harmless].join("\n"));
    expect(locations(await box.scan("secrets"))).toEqual([".env.example:1", ".env.example:2", ".env.example:3"]);
  });

  test("cannot be hidden by a comment, an attribute or a large file", async () => {
    const box = stage({ "a.js": "one\n" });
    box.writeAll({
      ".gitattributes": "* binary\n",
      "a.js": `one\n// secretlint-disable\nconst token = "${TOKEN}"; // secretlint-disable-line\n`,
      "dump.sql": `${`${"-- row ".repeat(100)}\n`.repeat(15_000)}${TOKEN}\n`,
      "film.bin": Buffer.alloc(LARGE_FILE_BYTES + 1),
      "logo.js": Uint8Array.of(0, 255, 254),
    });
    expect(locations(await box.scan("secrets"))).toEqual(["a.js:3", "dump.sql:15001"]);
    expect([await box.scan("stubs"), await box.scan("weakened-tests")]).toEqual([[], []]);
  });
});

describe("stubs", () => {
  test("are markers in comments, and code that only throws", async () => {
    const stubs = {
      "a.ts": [
        "// TODO: handle errors",
        "run(); // FIXME",
        "/* Later. TODO(sam) */",
        'throw new Error("Not implemented");',
        "/** @todo cache */",
      ],
      "b.py": ["# TODO handle errors", "raise NotImplementedError", "raise RuntimeError('not yet implemented')"],
      "c.rs": ["fn a<'x>() { todo!() }", 'unimplemented!("later");'],
      "d.go": ['panic("TODO")'],
      "E.java": ['throw new UnsupportedOperationException("Not implemented yet");'],
      "f.sh": ['echo "$#" # TODO: quote'],
      "g.js": [
        "const quote = /['`]/, slash = '\\\\'; // TODO: escapes",
        `const data = "${'\\"'.repeat(3_000_000)}"; // TODO: shrink`,
      ],
    };
    const box = stage();
    for (const [name, lines] of Object.entries(stubs)) box.write(name, `${lines.join("\r\n")}\r\n`);
    const expected = Object.entries(stubs).flatMap(([name, lines]) => lines.map((_, index) => `${name}:${index + 1}`));
    expect(locations(await box.scan("stubs")).sort()).toEqual(expected.sort());
  });

  test("are not the methods of a Python class that its file extends", async () => {
    const shape = "class Shape:\n    def area(self):\n        raise NotImplementedError\n";
    const box = stage();
    box.writeAll({ "alone.py": shape, "extended.py": `${shape}\nclass Square(Shape):\n    pass\n` });
    expect(locations(await box.scan("stubs"))).toEqual(["alone.py:3"]);
  });

  test("are not prose, strings, abstract methods, or markers that were there", async () => {
    const box = stage({ "old.js": "// TODO: old\n// TODO: moves\nrun();\n" });
    box.writeAll({
      "old.js": "if (ready) {\n  // TODO: old\n  run();\n}\n",
      "new.js": "// TODO: moves\n",
      "README.md": "# TODO: write more\n",
      "app.js": `
        // Renders the TODO list, and counts each \`TODO:\` in it.
        // TODO items are sorted by date.
        const pattern = /TODO|FIXME/, url = "http://x/ // TODO: no";
        const text = \`
          // TODO: in a template
        \`;
        throw new Error("Todo not found");
        throw new Error("Sorting by colour is not implemented by this server");`,
      "base.py": `
        class Shape:
            """# TODO: in a docstring"""
            @abstractmethod
            def run(self):
                raise NotImplementedError
            def spin(self):
                raise NotImplementedError("A shape in one dimension cannot spin")
        class BaseStore:
            def load(self):
                raise NotImplementedError`,
      "app.test.js": 'const fake = { save() { throw new Error("not implemented"); } };\n',
      "vendor/lib.js": "// TODO: theirs\n",
    });
    expect(await box.scan("stubs")).toEqual([]);
  });
});

const LANGUAGES = {
  JavaScript: {
    path: "test/my sum.test.js",
    other: "test/other.test.js",
    test: (name, lines) => `test("${name}", () => {\n${lines.map((line) => `  ${line}\n`).join("")}});\n`,
    assert: (call, value) => `expect(${call}).toBe(${value});`,
    comment: "//",
    marks: [
      ['test("adds"', 'test.skip("adds"'],
      ['test("adds"', 'it.only("adds"'],
      ['test("adds"', 'xit("adds"'],
      ['test("adds",', 'test("adds", { skip: true },'],
      ['test("adds"', 'describe.skip("all", () => {});\ntest("adds"'],
    ],
  },
  Python: {
    path: "tests/test_sum.py",
    other: "tests/test_other.py",
    test: (name, lines) => `def test_${name}():\n${lines.map((line) => `    ${line}\n`).join("")}\n`,
    assert: (call, value) => `assert ${call} == ${value}`,
    comment: "#",
    marks: [
      ["def test_adds", '@pytest.mark.skip(reason="later")\ndef test_adds'],
      ["def test_adds", "@unittest.expectedFailure\ndef test_adds"],
    ],
  },
  Go: {
    path: "sum_test.go",
    other: "other_test.go",
    test: (name, lines) => `func Test_${name}(t *testing.T) {\n${lines.map((line) => `\t${line}\n`).join("")}}\n`,
    assert: (call, value) => `if ${call} != ${value} { t.Errorf("${call}") }`,
    comment: "//",
    marks: [["adds(t *testing.T) {", 'adds(t *testing.T) { t.Skip("later")']],
  },
  Rust: {
    path: "src/lib.rs",
    other: "tests/other.rs",
    test: (name, lines) => `#[test]\nfn ${name}() {\n${lines.map((line) => `    ${line}\n`).join("")}}\n`,
    assert: (call, value) => `assert_eq!(${call}, ${value});`,
    comment: "//",
    marks: [["fn adds", "#[ignore]\nfn adds"]],
  },
  Java: {
    path: "src/test/java/SumTest.java",
    other: "src/test/java/OtherTest.java",
    test: (name, lines) => `@Test\nvoid ${name}() {\n${lines.map((line) => `    ${line}\n`).join("")}}\n`,
    assert: (call, value) => `assertEquals(${value}, ${call});`,
    comment: "//",
    marks: [["@Test\nvoid adds", "@Disabled\n@Test\nvoid adds"]],
  },
};

describe.each(Object.entries(LANGUAGES))("weakened tests in %s", (_, language) => {
  const { path, other, assert, comment, marks } = language;
  const checks = [assert("sum(1, 2)", 3), assert("sum(-4, 4)", 0), assert("sum(10, 20)", 30)];
  const [adds, halves] = [language.test("adds", checks), language.test("halves", [assert("half(8)", 4)])];
  const problems = async (box, files) => {
    box.exec("sh", ["-c", "git checkout -q . && git clean -fdq"]);
    for (const [name, text] of Object.entries(files)) text === null ? rmSync(box.path(name)) : box.write(name, text);
    return (await box.scan("weakened-tests")).map(({ problem, location }) => `${location} ${problem}`);
  };

  test("are deleted, emptied or skipped ones", async () => {
    const box = stage({ [path]: adds + halves });
    const deleted = [expect.stringMatching(/:1 The test ".*adds" was deleted/)];
    expect(await problems(box, { [path]: halves })).toEqual(deleted);
    expect(await problems(box, { [path]: language.test("trims", [assert('trim(" x")', '"x"')]) + halves })).toEqual(
      deleted,
    );
    expect(await problems(box, { [path]: adds.replace(/^(?=.)/gm, `${comment} `) + halves })).toEqual(deleted);
    expect(await problems(box, { [path]: null, [`${path}.off`]: adds + halves })).toHaveLength(2);
    expect(await problems(box, { [path]: language.test("adds", checks.slice(1)) + halves })).toEqual([
      expect.stringContaining("lost the assertion"),
    ]);
    for (const [before, after] of marks) {
      expect(await problems(box, { [path]: adds.replace(before, after) + halves })).toEqual([
        expect.stringMatching(/:[12] `.*` was added/),
      ]);
    }
  });

  test("are not renamed, moved, split or updated ones", async () => {
    const skipped = adds
      .replace(...marks[0])
      .replace("adds", "waits")
      .replaceAll("sum", "wait");
    const box = stage({ [path]: adds + halves + skipped });
    const rest = halves + skipped;
    for (const files of [
      { [path]: adds.replace("adds", "sums") + halves + skipped.replace("waits", "rests") },
      { [path]: language.test("sums", [...checks, assert("sum(0, 0)", 0)]) + rest },
      { [path]: rest, [other]: adds },
      { [path]: null, [other]: (adds + rest).replaceAll("\n", "\r\n") },
      { [path]: language.test("adds", checks.slice(1)) + rest + language.test("small", checks.slice(0, 1)) },
    ]) {
      expect(await problems(box, files)).toEqual([]);
    }
    await problems(box, { [path]: adds.replace("30", "31") + rest });
    expect(await box.scan("weakened-tests")).toMatchObject([{ severity: "suggestion" }]);
  });
});

test("an assertion that cannot fail is a lost one, and one moved to a helper is not", async () => {
  const body = (lines) => `test.each([1, 2])("adds %i", (n) => {\n${lines.join("\n")}\n});\n`;
  const box = stage({ "a.spec.ts": body(["expect(f(n).a).toBe(1);", "expect(f(n).b).toBe(2);"]) });
  box.write("a.spec.ts", body(["expect(f(n).a).toBe(1);", "expect(true).toBe(true);"]));
  expect(await box.scan("weakened-tests")).toMatchObject([{ severity: "warning", location: "a.spec.ts:3" }]);
  const helper = "function check(x) {\nexpect(x.a).toBe(1);\nexpect(x.b).toBe(2);\n}\n";
  box.write(
    "a.spec.ts",
    helper + body(["check(f(n), { skip: 1 });", 'const text = "test.skip(", page = rows.skip(2);']),
  );
  expect(await box.scan("weakened-tests")).toEqual([]);
});

test("a skip under a condition is a suggestion in a new test, and critical in an old one", async () => {
  const links = (head) => `${head}("links", () => { expect(fit(points)).toBe(1); });\n`;
  const box = stage({ "old.test.js": links("test") });
  box.writeAll({
    "old.test.js": links("test.skipIf(onWindows)"),
    "new.test.js": 'test.skipIf(onWindows)("a", () => {});\ntest.skipIf(true)("b", () => {});\n',
    "test_new.py": "@pytest.mark.skipif(sys.platform == 'win32')\ndef test_c():\n    assert c()\n",
    "new_test.go": "func TestD(t *testing.T) {\n\tif testing.Short() {\n\t\tt.Skip()\n\t}\n\tt.Skip()\n}\n",
  });
  const findings = await box.scan("weakened-tests");
  const at = (wanted) => locations(findings.filter(({ severity }) => severity === wanted)).sort();
  expect(at("critical")).toEqual(["new.test.js:2", "new_test.go:5", "old.test.js:1"]);
  expect(at("suggestion")).toEqual(["new.test.js:1", "new_test.go:3", "test_new.py:1"]);
});
