/** Small projects of each kind, and what `opc init` should make of them. `said` is a part of one of its notes. */
const workflow = (...lines) => ({
  ".github/workflows/ci.yml": { jobs: { ci: { steps: lines.map((run) => ({ run })) } } },
});
const scripts = (table, rest = {}) => ({ "package.json": { scripts: table, ...rest } });

const SCRIPTS = { test: "vitest", lint: "eslint .", "type-check": "tsc" };
const scriptsOf = (tool) => ({ test: `${tool} test`, lint: `${tool} run lint`, typecheck: `${tool} run type-check` });
const TYPESCRIPT = { devDependencies: { typescript: "5" } };
const INSTALL = "npm install --no-package-lock";
const REFERENCES = {
  "tsconfig.json":
    '{\n  // Only a list\n  "files": [],\n  "references": [{ "path": "./tsconfig.app.json" }, { "path": "my tools" },],\n}',
  "tsconfig.app.json": { include: ["src"] },
  "my tools/tsconfig.json": {},
};
const GOFMT = 'unformatted=$(gofmt -l .) && echo "$unformatted" && test -z "$unformatted"';
const GO = { test: "go test ./...", lint: "go vet ./...", format_check: GOFMT };
const UV = { "uv.lock": "" };
const PYTEST = '[dependency-groups]\ndev = ["pytest"]\n';
const TEST_CASE = "import unittest\nclass A(unittest.TestCase): pass\n";

export const PROJECTS = {
  "nothing known": { files: { "README.md": "" }, kinds: "", commands: {} },
  "an unknown build system": { files: { "mix.exs": "" }, commands: {}, said: "mix.exs" },

  npm: {
    files: { ...scripts(SCRIPTS), "package-lock.json": {} },
    kinds: "npm",
    commands: { ...scriptsOf("npm"), setup: "npm ci" },
  },
  "npm, with a BOM and CRLF": {
    files: { "package.json": `\uFEFF${JSON.stringify({ scripts: SCRIPTS })}\r\n` },
    commands: scriptsOf("npm"),
  },
  pnpm: {
    files: { ...scripts(SCRIPTS), "pnpm-lock.yaml": "", "package-lock.json": {} },
    kinds: "pnpm",
    commands: { ...scriptsOf("pnpm"), setup: "pnpm install --frozen-lockfile" },
  },
  "Yarn 1": {
    files: { ...scripts(SCRIPTS), "yarn.lock": "" },
    kinds: "yarn",
    commands: { ...scriptsOf("yarn"), setup: "yarn install --frozen-lockfile" },
  },
  "Yarn 4": {
    files: { ...scripts(SCRIPTS), "yarn.lock": "__metadata:\n  version: 8\n" },
    commands: { ...scriptsOf("yarn"), setup: "yarn install --immutable" },
  },
  "a declared package manager": {
    files: scripts(SCRIPTS, { packageManager: "yarn@4.1.0" }),
    commands: scriptsOf("yarn"),
  },
  "Bun with a test script": {
    files: { ...scripts({ test: "vitest run" }), "bun.lockb": "" },
    kinds: "bun",
    commands: { test: "bun run test", setup: "bun install --frozen-lockfile" },
  },
  "Bun with its own runner": {
    files: { ...scripts({}), "bunfig.toml": "", "src/a.test.ts": "" },
    commands: { test: "bun test" },
  },
  "the test script of npm init": {
    files: scripts({ test: 'echo "Error: no test specified" && exit 1' }),
    commands: {},
    said: "`npm test` checks nothing",
  },
  "scripts that always pass": {
    files: scripts({ test: "echo 'none; yet' && exit 0", lint: "eslint . || true" }),
    commands: {},
    said: "passes even when it finds faults",
  },
  "a test script that watches, beside one that ends": {
    files: scripts({ test: "jest --watchAll", "test:ci": "jest --watchAll=false" }),
    commands: { test: "npm run test:ci" },
  },
  "a test script that updates snapshots": { files: scripts({ test: "jest -u" }), commands: {}, said: "rewrites" },
  Angular: { files: scripts({ test: "ng test" }), commands: { test: "npm test -- --watch=false" } },
  "scripts that fix, beside ones that check": {
    files: scripts({
      lint: "eslint . --fix",
      "lint:check": "eslint . --fix-dry-run",
      format: "prettier --write .",
      "check-format": "prettier -c .",
    }),
    commands: { lint: "npm run lint:check", format_check: "npm run check-format" },
  },
  "scripts that only fix": {
    files: scripts({ lint: "eslint --fix src", format: 'prettier -w "src/**"' }),
    commands: { lint: "npx eslint src", format_check: 'npx prettier --check "src/**"' },
    said: "`npm run lint` rewrites files",
  },
  "a fix behind other scripts": {
    files: scripts({ lint: "run-p lint:*", "lint:css": "stylelint --fix .", pretest: "npm run lint", test: "jest" }),
    commands: {},
    said: "`npm test` rewrites files",
  },
  "checks under other names, in a workspace where one member lints": {
    files: {
      ...scripts({ test: "jest", "test:code": "eslint .", "test:other": "prettier -l ." }, { workspaces: ["p/*"] }),
      "p/a/package.json": { scripts: { lint: "next lint" } },
      "p/b/package.json": {},
    },
    commands: { test: "npm test", lint: "npm run test:code", format_check: "npm run test:other" },
  },
  "a format script that opc cannot read": { files: scripts({ format: "./tidy.sh" }), commands: {}, said: "not known" },
  "tools with settings and no script": {
    files: {
      ...scripts({}, { devDependencies: { eslint: "9", prettier: "3" }, prettier: {} }),
      "eslint.config.js": "",
    },
    commands: { lint: "npx eslint .", format_check: "npx prettier --check .", setup: INSTALL },
  },
  "a formatter that CI does not run": {
    files: { ...scripts({}, { devDependencies: { prettier: "3" } }), ".prettierrc": "", ...workflow("npm test") },
    commands: { setup: INSTALL },
    said: "CI does not run `prettier",
  },
  "tests that load the build": {
    files: { ...scripts({ build: "rollup -c", test: "mocha" }), ...workflow("npm run build", "npm test") },
    commands: { test: "npm run build && npm test" },
  },
  "a workspace whose members have the scripts": {
    files: {
      ...scripts({}, { workspaces: ["packages/*"] }),
      "packages/a/package.json": { scripts: { test: "jest", lint: "biome check --write" } },
    },
    commands: { test: "npm run test --workspaces --if-present" },
    said: "rewrites files",
  },

  TypeScript: {
    files: { ...scripts({}, TYPESCRIPT), "tsconfig.json": "{}" },
    commands: { typecheck: "npx tsc --noEmit", setup: INSTALL },
  },
  "a tsconfig of references, and a script that reads none of them": {
    files: { ...scripts({ typecheck: "tsc --noEmit" }, TYPESCRIPT), ...REFERENCES },
    commands: {
      typecheck: "npx tsc -p tsconfig.app.json --noEmit && npx tsc -p 'my tools/tsconfig.json' --noEmit",
      setup: INSTALL,
    },
    said: "reads no file",
  },
  "references in build mode, with Vue": {
    files: {
      ...scripts({ build: "vue-tsc -b" }, { devDependencies: { typescript: "5", "vue-tsc": "2" } }),
      ...REFERENCES,
    },
    commands: { typecheck: "npx vue-tsc -b", setup: INSTALL },
  },

  "Python with no sign of tests": {
    files: { "requirements.txt": "requests\nmypy-extensions\n" },
    kinds: "Python",
    commands: { test: "pytest" },
    said: "is a guess",
  },
  uv: {
    files: { "pyproject.toml": `${PYTEST}[tool.ruff.format]\n[tool.mypy]\n`, ...UV },
    commands: {
      test: "uv run pytest",
      lint: "uv run ruff check .",
      typecheck: "uv run mypy .",
      format_check: "uv run ruff format --check .",
      setup: "uv sync --locked",
    },
    said: "given the whole folder",
  },
  "uv with tools outside the default group, and a ruff that fixes": {
    files: {
      "pyproject.toml":
        '[project.optional-dependencies]\ntest = ["pytest>=8"]\n[dependency-groups]\ntyping = ["mypy"]\n[tool.ruff]\nfix = true\n[tool.mypy]\nfiles = ["src"]\n',
      ...UV,
    },
    commands: {
      test: "uv run --extra test pytest",
      lint: "uv run ruff check --no-fix .",
      typecheck: "uv run --group typing mypy",
      setup: "uv sync --locked",
    },
  },
  "mypy's list in an ini file": {
    files: { "setup.cfg": "[flake8]\r\n[mypy]\r\npackages = app\r\n[tool:pytest]\r\n" },
    commands: { test: "pytest", lint: "flake8", typecheck: "mypy" },
  },
  "Django without pytest": {
    files: { "manage.py": "", "requirements.txt": "Django\n", "shop/tests.py": "" },
    kinds: "Django",
    commands: { test: "python3 manage.py test" },
  },
  "Django with pytest": {
    files: { "manage.py": "", "requirements/dev.txt": "pytest-django\nblack\n" },
    commands: { test: "pytest", format_check: "black --check ." },
  },
  unittest: {
    files: { "setup.py": "", "tests/test_a.py": TEST_CASE },
    commands: { test: "python3 -m unittest discover -s tests" },
  },

  Go: { files: { "go.mod": "module x\n", "go.sum": "" }, kinds: "Go", commands: { ...GO, setup: "go mod download" } },
  "a Go workspace": {
    files: {
      "go.work": "go 1.22\nuse (\n\t./api\n\t./cli/\n)\n",
      "api/go.mod": "",
      "cli/go.mod": "",
      "old/go.mod": "",
    },
    commands: { test: "go test ./api/... ./cli/...", lint: "go vet ./api/... ./cli/...", format_check: GOFMT },
    said: "separate modules in old.",
  },
  Rust: {
    files: { "Cargo.toml": "" },
    kinds: "Rust",
    commands: { test: "cargo test", lint: "cargo clippy", typecheck: "cargo check" },
  },
  "a Cargo workspace": {
    files: {
      "Cargo.toml": '[package]\nname = "a"\n[workspace]\nmembers = ["b"]\n',
      "Cargo.lock": "",
      "b/Cargo.toml": "",
      ...workflow("cargo clippy -- -D warnings", "cargo fmt --check"),
    },
    commands: {
      test: "cargo test --workspace",
      lint: "cargo clippy --workspace -- -D warnings",
      typecheck: "cargo check --workspace",
      format_check: "cargo fmt --all --check",
      setup: "cargo fetch --locked",
    },
  },
  Maven: { files: { "pom.xml": "<project/>", "build.gradle": "" }, kinds: "Maven", commands: { test: "mvn -B test" } },
  "Maven with integration tests, all skipped": {
    files: { "pom.xml": "<skipTests>true</skipTests> maven-failsafe-plugin spotless-maven-plugin", mvnw: "" },
    commands: { test: "./mvnw -B verify -DskipTests=false", format_check: "./mvnw -B spotless:check" },
    said: "skips the tests",
  },
  Gradle: {
    files: { "settings.gradle.kts": "", "app/build.gradle.kts": "plugins { checkstyle; spotless }", gradlew: "" },
    kinds: "Gradle",
    commands: { test: "./gradlew test", lint: "./gradlew check -x test", format_check: "./gradlew spotlessCheck" },
  },
  "Kotlin Multiplatform": {
    files: { "build.gradle.kts": 'plugins { kotlin("multiplatform") }' },
    commands: { test: "gradle check" },
  },
  RSpec: {
    files: { Gemfile: 'gem "rspec"\ngem "rubocop"\n', "spec/a_spec.rb": "" },
    kinds: "Ruby",
    commands: { test: "bundle exec rspec", lint: "bundle exec rubocop", setup: "bundle install" },
  },
  Rake: {
    files: { Gemfile: 'gem "standard"\n', Rakefile: "Rake::TestTask.new(:test)\n" },
    commands: { test: "bundle exec rake test", lint: "bundle exec standardrb", setup: "bundle install" },
  },
  Rails: {
    files: { Gemfile: "", "bin/rails": "", "test/a_test.rb": "" },
    commands: { test: "bin/rails test", setup: "bundle install" },
  },
  Composer: {
    files: {
      "composer.json": {
        scripts: { test: ["@php artisan test"], lint: "@tidy", tidy: "pint" },
        "require-dev": { "laravel/pint": "1", "phpstan/phpstan": "2" },
      },
    },
    kinds: "Composer",
    commands: {
      test: "composer run test",
      typecheck: "vendor/bin/phpstan analyse",
      format_check: "vendor/bin/pint --test",
      setup: "composer install --no-interaction",
    },
    said: "`composer run lint` rewrites files",
  },
  ".NET": {
    files: { "My App.sln": 'Project = "t\\T\\T.csproj"', "App.csproj": "", "t/T/T.csproj": "xunit" },
    kinds: ".NET",
    commands: {
      test: "dotnet test 'My App.sln'",
      typecheck: "dotnet build 'My App.sln'",
      setup: "dotnet restore 'My App.sln'",
    },
  },
  ".NET without a test project": {
    files: { "App.csproj": "" },
    commands: { typecheck: "dotnet build", setup: "dotnet restore" },
  },

  Make: {
    files: { Makefile: "lint := no\r\nall check: x\r\n\t./run-tests\r\n" },
    kinds: "Make",
    commands: { test: "make check" },
  },
  "Make before Go": {
    files: { Makefile: "test:\n\t./test.sh\nlint:\n\t-go vet\nfmt:\n\tgofmt -l .\n", "go.mod": "" },
    kinds: "Make,Go",
    commands: { ...GO, test: "make test" },
    said: "`make lint` passes even when",
  },
  "Make targets with lines that may fail": {
    files: { Makefile: "tool:\n\t@uv -V || echo get uv\ntest: tool\n\t-rm -r test-output\n\t./run-tests\n" },
    commands: { test: "make test" },
  },
  "a Make target that a folder hides": {
    files: { Makefile: "test:\n\tpytest\n", "test/test_a.py": "", "pyproject.toml": "", "poetry.lock": "" },
    commands: { test: "poetry run make -B test", setup: "poetry install" },
  },
  just: {
    files: { justfile: 'v := "1"\ntest *args: build\n  ./t {{args}}\nfmt:\n  cargo fmt\n' },
    commands: { test: "just test" },
    said: "`just fmt` rewrites files",
  },

  "two languages at the root": {
    files: { ...scripts({ test: "jest" }), "pyproject.toml": PYTEST, ...UV },
    kinds: "npm,Python",
    commands: { test: "npm test && uv run pytest", setup: "uv sync --locked" },
  },
  "two languages, and a Make target for one of them": {
    files: { ...scripts({ test: "jest" }), "go.mod": "", Makefile: "test:\n\tgo test -race ./...\n" },
    commands: { ...GO, test: "make test && npm test" },
  },
  "two languages in folders": {
    files: {
      "back end/pyproject.toml": PYTEST,
      "web/package.json": { scripts: { lint: "eslint ." } },
      "examples/go.mod": "",
      "broken/package.json": "{",
    },
    kinds: "Python in back end/,npm in web/",
    commands: { test: "(cd 'back end' && pytest)", lint: "(cd web && npm run lint)" },
    said: "no test command for the npm part in web/",
  },
  "Python that only builds the docs": {
    files: { ...scripts({ test: "jest" }), "requirements.txt": "mkdocs\n" },
    commands: { test: "npm test" },
    said: "`pytest` is not part of `vars.test`",
  },
};
