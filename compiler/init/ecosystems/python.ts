import { ciText } from "../ci.ts";
import type { Ecosystem } from "../ecosystem.ts";
import { type Folder, recordAt, shellWord, valueAt } from "../folder.ts";

const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg", "Pipfile", "tox.ini", "pytest.ini", "manage.py"];
const MANAGERS = [
  { file: "uv.lock", runner: "uv run ", setup: "uv sync --locked" },
  { file: "poetry.lock", runner: "poetry run ", setup: "poetry install" },
  { file: "pdm.lock", runner: "pdm run ", setup: "pdm sync" },
  { file: "Pipfile.lock", runner: "pipenv run ", setup: "pipenv sync --dev" },
  { file: "Pipfile", runner: "pipenv run ", setup: "pipenv install --dev --skip-lock" },
];
const MYPY_CAVEAT = "mypy's settings list no files, so it is given the whole folder.";
const TEST_FILE = /(^|\/)(test[^/]*|[^/]*_test)\.py$/;

/** `uv run` installs only the default groups, so a tool from another group or from an extra must be asked for. */
function uvOption(pyproject: unknown, tool: string): string {
  const lists = (names: unknown): boolean => new RegExp(`"${tool}(?![\\w-])`).test(JSON.stringify(names ?? []));
  const having = (...keys: string[]): string[] =>
    Object.entries(recordAt(pyproject, ...keys)).flatMap(([name, names]) => (lists(names) ? name : []));
  const groups = having("dependency-groups");
  const defaults = [valueAt(pyproject, "tool", "uv", "default-groups") ?? "dev"].flat();
  const always = [valueAt(pyproject, "project", "dependencies"), valueAt(pyproject, "tool", "uv", "dev-dependencies")];
  if (lists(always) || defaults.includes("all") || groups.some((group) => defaults.includes(group))) return "";
  if (groups[0]) return `--group ${shellWord(groups[0])} `;
  const [extra] = having("project", "optional-dependencies");
  return extra ? `--extra ${shellWord(extra)} ` : "";
}

function mypyOf(folder: Folder, pyproject: unknown): string {
  const section = /^\[mypy\]\n(?:(?!\[).*\n?)*/m.exec(folder.read("mypy.ini", ".mypy.ini", "setup.cfg"))?.[0] ?? "";
  const listed = (key: string): boolean =>
    key in recordAt(pyproject, "tool", "mypy") || new RegExp(`^${key} *[=:]`, "m").test(section);
  // A path on the command line replaces the project's own list.
  return ["files", "packages", "modules"].some(listed) ? "mypy" : "mypy .";
}

function testOf(folder: Folder, usesPytest: boolean, python: string): { test: string; guessed?: boolean } {
  if (usesPytest) return { test: "pytest" };
  const files = folder.find(TEST_FILE);
  if (folder.has("manage.py")) return { test: `${python} manage.py test`, guessed: files.length === 0 };
  const [first] = files.filter((file) => /^(tests?\/)?test[^/]*$/.test(file));
  if (!first || !files.every((file) => /\bTestCase\b/.test(folder.read(file)))) {
    return { test: "pytest", guessed: files.length === 0 };
  }
  // From the root, discovery passes over a folder that is not a package, and finds nothing.
  const [parent, name] = first.split("/");
  return {
    test: `${python} -m unittest${name && !folder.has(`${parent}/__init__.py`) ? ` discover -s ${parent}` : ""}`,
  };
}

export const python: Ecosystem = {
  programs: /\b(python3?|pytest|tox|nox|uvx?|poetry|pdm|hatch|ruff|flake8|pylint|mypy|pyright|black|coverage)\b/i,

  recognise(folder) {
    const requirements = folder.names().filter((name) => /requirements.*\.txt$/.test(name));
    if (!folder.has(...MANIFESTS, ...requirements)) return undefined;
    const pyproject = folder.toml("pyproject.toml");
    const more = folder.inside("requirements").names();
    const settings = folder
      .read(...MANIFESTS, ...requirements, ...more.map((name) => `requirements/${name}`))
      .replace(/#.*/g, "");
    const ci = ciText(folder);
    const uses = (tool: string, ...files: string[]): boolean =>
      folder.has(...files) || new RegExp(`(?<![\\w.]|= ?")(tool[.:])?${tool}(?!\\w|-extensions)`).test(settings);

    const own = MANAGERS.find(({ file }) => folder.has(file));
    // A member of a workspace shares the root's lock file.
    const runner = (own ?? MANAGERS.find(({ file }) => folder.top.has(file)))?.runner ?? "";
    const isOnlyWorkspace = valueAt(pyproject, "tool", "uv", "workspace") && !pyproject.project;
    if (isOnlyWorkspace && !uses("pytest")) return { kind: "uv", commands: { setup: own?.setup } };
    const run = (command: string | false): string | undefined => {
      if (!command) return undefined;
      return runner + (runner === "uv run " ? uvOption(pyproject, command.split(" ")[0] ?? "") : "") + command;
    };

    const ruff = uses("ruff", "ruff.toml", ".ruff.toml");
    const ruffSettings = `${settings}\n${folder.read("ruff.toml", ".ruff.toml")}`;
    const ruffCheck = /^fix *= *true/m.test(ruffSettings) ? "ruff check --no-fix ." : "ruff check .";
    const scripts = folder.find(/^(scripts\/(check|lint|format)[^/]*|Makefile|justfile)$/);
    const ruffFormats = /ruff[ .-]format|^\[format\]/m.test([ruffSettings, ci, folder.read(...scripts)].join("\n"));
    const usesPytest = uses("pytest", "pytest.ini", "conftest.py", "tests/conftest.py");
    const { test, guessed } = testOf(folder, usesPytest, runner ? "python" : "python3");
    const commands = {
      test: run(test),
      lint: run(ruff ? ruffCheck : uses("flake8", ".flake8") && "flake8"),
      typecheck: run(
        uses("mypy", "mypy.ini", ".mypy.ini")
          ? mypyOf(folder, pyproject)
          : uses("pyright", "pyrightconfig.json") && "pyright",
      ),
      format_check: run(ruff && ruffFormats ? "ruff format --check ." : uses("black") && "black --check ."),
      setup: own?.setup,
    };
    const notes = runner ? [] : ["Python has no lock file here, so its commands need an active environment."];
    const typecheck = commands.typecheck?.endsWith("mypy .") ? MYPY_CAVEAT : undefined;
    return {
      kind: folder.has("manage.py") ? "Django" : "Python",
      commands,
      notes,
      caveats: { typecheck },
      guessedTest: guessed,
      runner,
    };
  },
};
