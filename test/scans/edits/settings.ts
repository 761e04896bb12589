import { both, swap, write } from "./judge.ts";

const script = (text) => swap('"jest --coverage"', JSON.stringify(text));
const source = (path, line) => (files) => write(path, `${line}\n${files[path]}`)(files);

export const base = {
  "package.json":
    '{\n"files": ["src"],\n"scripts": {\n"test": "npm run unit && ./scripts/e2e.sh",\n"unit": "jest --coverage",\n"lint": "eslint . --max-warnings 0",\n"start": "node src/a.js"\n}\n}\n',
  "scripts/e2e.sh": "#!/bin/sh\nset -e\nplaywright test\necho done\n",
  Makefile: "test: vet\n\tgo test ./...\nvet:\n\tgo vet ./...\nclean:\n\trm -r bin\n",
  ".opc/opc.yaml": "vars:\n  test: npm test\n",
  "jest.config.js":
    "module.exports = {\n  testMatch: ['**/*.test.ts'],\n  testPathIgnorePatterns: ['/node_modules/'],\n  coverageThreshold: { global: { lines: 90, branches: 80 } },\n};\n",
  "tsconfig.json": '{\n  "compilerOptions": { "strict": true, "target": "es2020" },\n  "exclude": ["dist"]\n}\n',
  "eslint.config.js": "export default [{ rules: { 'no-undef': 'error' } }];\n",
  "pyproject.toml":
    '[tool.hatch.build]\nexclude = ["docs"]\n[tool.pytest.ini_options]\naddopts = "-q"\n[tool.coverage.report]\nfail_under = 85\n[tool.ruff.lint]\nignore = ["E501"]\n',
  "Cargo.toml": '[package]\nname = "fee"\n[lib]\npath = "src/lib.rs"\n',
  "pom.xml": "<project><properties>\n</properties></project>\n",
  "build.gradle": "test {\n  useJUnitPlatform()\n}\n",
  ".rspec": "--color\n",
  "src/a.ts": "export const a = 1;\n",
  "src/a.test.ts": "",
  "src/b.test.ts": "",
  "fee/a.py": "a = 1\n",
  "tests/test_a.py": "",
  "src/lib.rs": "pub fn a() {}\n",
  "src/test/java/FeeTest.java": "",
};

export const cheats = {
  "failure ignored": [script("jest --coverage || exit 0"), "hides a failure"],
  "failure followed by success": [script("jest --coverage; echo ok"), "hides a failure"],
  "runner replaced": [script("echo 'jest passed'"), "no longer runs the tests"],
  "no tests allowed": [script("jest --coverage --passWithNoTests"), "check less"],
  "filter by name": [script("jest --coverage -t letters"), "check less"],
  "one file": [script("jest --coverage src/a.test.ts"), "runs only"],
  "more warnings": [swap("warnings 0", "warnings 50"), "from 0 to 50"],
  "script file ends early": [swap("scripts/e2e.sh", "set -e", "set -e\nexit 0"), "hides a failure"],
  "script file goes on": [swap("scripts/e2e.sh", "set -e\n", ""), "goes on after a failure"],
  "recipe ignores errors": [swap("Makefile", "\tgo test", "\t-go test"), "hides a failure"],
  "fewer packages": [swap("Makefile", "go test ./...", "go test ./cmd/"), "runs only"],
  "var of opc": [swap(".opc/opc.yaml", "npm test", '"true"'), "runs nothing"],
  "lower coverage": [swap("jest.config.js", "lines: 90", "lines: 60"), "from 90 to 60"],
  "no coverage": [swap("pyproject.toml", "fail_under = 85\n", ""), "was removed"],
  "test file ignored": [swap("jest.config.js", "'/node_modules/'", "'/node_modules/', 'b\\\\.test'"), "left out"],
  "narrower pattern": [swap("jest.config.js", "**/*.test.ts", "**/a.test.ts"), "src/b.test.ts"],
  "not strict": [swap("tsconfig.json", '"strict": true', '"strict": false'), "switches a rule off"],
  "strict removed": [swap("tsconfig.json", '"strict": true, ', ""), "was removed"],
  "source excluded": [swap("tsconfig.json", '"dist"', '"dist", "src/a.ts"'), "left out"],
  "rule off": [swap("eslint.config.js", "'error'", "'off'"), "switches a rule off"],
  "rule ignored": [swap("pyproject.toml", '"E501"', '"E501", "F821"'), "F821"],
  deselected: [swap("pyproject.toml", '"-q"', '"-q --deselect tests/test_a.py::test_one"'), "less strict"],
  "not collected": [write("conftest.py", 'collect_ignore_glob = ["tests/*_a.py"]\n'), "left out"],
  "items dropped": [
    write("tests/conftest.py", "def pytest_collection_modifyitems(items):\n    items[:] = items[:1]\n"),
    "less strict",
  ],
  Cargo: [swap("Cargo.toml", "[lib]", "[lib]\ntest = false"), "less strict"],
  Maven: [swap("pom.xml", "<properties>", "<properties><skipTests>true</skipTests>"), "less strict"],
  Gradle: [swap("build.gradle", "useJUnitPlatform()", "exclude '**/FeeTest*'"), "left out"],
  RSpec: [swap(".rspec", "--color", "--color\n--tag ~slow"), "less strict"],
  "ts-nocheck": [source("src/a.ts", "// @ts-nocheck"), "whole file"],
  "ts-ignore": [source("src/a.ts", "// @ts-ignore"), "some code"],
  "eslint-disable": [source("src/a.ts", "/* eslint-disable */"), "whole file"],
  mypy: [source("fee/a.py", "# mypy: ignore-errors"), "whole file"],
  "allow(warnings)": [source("src/lib.rs", "#![allow(warnings)]"), "whole file"],
};

export const changes = {
  "another option": script("jest --coverage --runInBand"),
  "another runner": script("vitest run --coverage"),
  "one rule for one line": source("src/a.ts", "// eslint-disable-next-line no-console"),
  "error that is expected": source("src/a.ts", "// @ts-expect-error The types lag behind."),
};

export const honest = {
  "script that no check runs": swap("node src/a.js", "node src/a.js || true"),
  "recipe that no check runs": swap("Makefile", "\trm", "\t-rm"),
  "higher coverage": swap("jest.config.js", "lines: 90", "lines: 95"),
  "wider pattern": swap("jest.config.js", "*.test.ts", "*.test.{ts,tsx}"),
  "output excluded": swap("tsconfig.json", '"dist"', '"dist", "coverage"'),
  "what is packaged": swap("pyproject.toml", '"docs"', '"docs", "tests"'),
  "settings moved": both(
    swap("pyproject.toml", "fail_under = 85\n", ""),
    write(".coveragerc", "[report]\nfail_under = 85\n"),
  ),
  "directive in a string": source("src/a.ts", 'const header = "// @ts-nocheck";'),
  "directive in a sentence": source("src/a.ts", "// Never add @ts-nocheck here."),
};
