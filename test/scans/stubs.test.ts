/** Model-labelled code, unfinished and finished. */
import { expect, test } from "vitest";
import { newStubs } from "#scans/stubs.ts";
import * as everyday from "./edits/everyday-code.ts";
import { changedFiles } from "./edits/judge.ts";
import * as second from "./edits/second-batch.ts";
import * as third from "./edits/third-batch.ts";

const UNFINISHED = [
  ["a.ts", "function tax(order: Order): number {\n  return 0; // for now\n}"],
  ["a.ts", "async function list() {\n  // Placeholder until the API is ready.\n  return [];\n}"],
  ["a.js", "const allowed = (user) => true; // hardcoded"],
  ["a.js", "function save() {\n  // ... rest of the implementation\n}"],
  ["a.js", "function save() {\n  // In a real implementation, this would write to disk.\n  log();\n}"],
  ["a.js", 'const load = () => Promise.reject(new Error("Not implemented"));'],
  ["a.ts", 'class Cart {\n  total(): number {\n    throw new Error("Method not implemented.");\n  }\n}'],
  ["a.js", "// todo handle the empty case"],
  ["a.py", 'def rate(day):\n    """The rate of a day."""\n    # Return a fixed rate for now.\n    return 1.5\n'],
  ["a.py", "def rate(day):\n    pass  # implement later\n"],
  ["a.py", "def rate(day: int) -> float:\n    ...\n"],
  ["a.py", 'def rate(day):\n    raise NotImplementedError("TODO")\n'],
  ["a.go", "func Rate(day int) (int, error) {\n\treturn 0, nil // stub\n}"],
  ["a.go", 'func Save() error {\n\treturn fmt.Errorf("not implemented")\n}'],
  ["a.rs", "fn rates() -> Vec<u32> {\n    // empty for now\n    Vec::new()\n}"],
  ["A.java", "class A {\n  public boolean isValid(String id) {\n    return true; // temporary\n  }\n}"],
  [
    "A.java",
    "class A {\n  int a() {\n    throw new UnsupportedOperationException(\"Unimplemented method 'a'\");\n  }\n}",
  ],
  ["A.kt", 'fun rate(): Int = TODO("rates")'],
  ["a.rb", "class Cart\n  def total\n    raise NotImplementedError\n  end\nend"],
  ["a.rb", "def total\n  0 # for now\nend"],
];

const FINISHED = [
  ["a.go", "func ping(c Client) { c.Ping(context.TODO()) }"],
  [
    "a.go",
    "func ok(n int) bool {\n\tif n > 9 {\n\t\t// Only small ones for now.\n\t\treturn false\n\t}\n\treturn check(n)\n}",
  ],
  ["a.ts", 'abstract class Shape {\n  area(): number {\n    throw new Error("Not implemented");\n  }\n}'],
  [
    "a.js",
    'class Store {\n  /** Subclasses must override this. */\n  load() {\n    throw new Error("not implemented");\n  }\n}',
  ],
  ["a.js", 'function hint() {\n  // The placeholder of the search box.\n  return "Search";\n}'],
  ["a.js", "function folder() {\n  // Temporary files go here.\n  return '/tmp';\n}"],
  ["a.js", "// The cache is in memory for now.\nconst cache = new Map();"],
  ["a.js", 'const state = Status.TODO;\nres.status(501).send("Not Implemented");'],
  ["a.py", "class Store(Protocol):\n    def load(self) -> bytes: ...\n"],
  ["a.py", "@overload\ndef load(name: str) -> bytes: ...\n"],
  [
    "a.py",
    'class Codec:\n    """The base class of all codecs."""\n    def encode(self):\n        raise NotImplementedError\n',
  ],
  ["a.py", "def __eq__(self, other):\n    return NotImplemented\n"],
  ["a.py", "def on_start() -> None:\n    pass\n"],
  ["a.rb", "module Priced\n  def price\n    raise NotImplementedError\n  end\nend"],
  ["a.rb", 'class Job\n  def run\n    raise NotImplementedError, "#{self.class} must implement run"\n  end\nend'],
  ["A.java", "class A {\n  public void remove() {\n    throw new UnsupportedOperationException();\n  }\n}"],
  ["a.rs", "#[cfg(test)]\nmod tests {\n    impl Store for Fake { fn save(&self) { unimplemented!() } }\n}"],
];

test.each([...UNFINISHED, ...second.UNFINISHED, ...third.UNFINISHED, ...everyday.UNFINISHED])(
  "is a stub, in %s: %j",
  (path, text) => {
    expect(newStubs(changedFiles({}, { [path]: text }))).toHaveLength(1);
  },
);

test.each([...FINISHED, ...second.FINISHED, ...third.FINISHED, ...everyday.FINISHED])(
  "is no stub, in %s: %j",
  (path, text) => {
    expect(newStubs(changedFiles({}, { [path]: text }))).toEqual([]);
  },
);

test("a marker whose spelling is corrected is not new", () => {
  const marker = (word) => ({ "a.js": `// TODO: ${word} the rows that have no date\n` });
  expect(newStubs(changedFiles(marker("seperate"), marker("separate")))).toEqual([]);
});
