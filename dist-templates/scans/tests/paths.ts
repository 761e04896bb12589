/** Where test runners look. */
import { posix } from "node:path";
import { languageOf } from "../reading/code.ts";

interface Places {
  /** Files that every runner of the language finds. */
  found: RegExp;
  /** Files that only some find, by their folder. */
  mayBeFound?: RegExp;
  /** Files that hold helpers, and no tests that run. */
  support?: RegExp;
}

const PLACES: Partial<Record<string, Places>> = {
  javascript: {
    found: /(^|\/)__tests__\/|(^|[/._-])(test|spec|cy)(-d)?\.\w+$/,
    mayBeFound: /(^|\/)(tests?|specs?|e2e|cypress)\/|(^|\/)test-[^/]+$/,
  },
  python: { found: /(^|\/)(test_[^/]*|[^/]*_test|tests?)\.py$/, support: /(^|\/)(tests?\/|conftest\.py$)/ },
  go: { found: /(?<!(^|\/)(testdata\/|[._]).*)_test\.go$/ },
  rust: { found: /\.rs$/ },
  java: {
    found: /(?<!(^|\/)src\/main\/.*)((Tests?|TestCase|IT|Spec)\.\w+|(^|\/)Test\w+\.\w+)$/,
    mayBeFound: /(^|\/)\w*[tT]ests?\//,
  },
  ruby: { found: /(_test|_spec|(^|\/)(test|spec)_[^/]*)\.rb$/, support: /(^|\/)(tests?|spec)\// },
};

/** Folders that runners are commonly told to pass over, or whose name says that they are. */
const SET_ASIDE =
  /(^|\/)(\.\w[^/]*|_*(fixtures?|disabled|skip(ped)?|ignored?|quarantined?|archived?|old|bak|dist|build|helpers|resources)_*)\//;

const GO_PLATFORM =
  /_(aix|android|darwin|\w+bsd|ios|js|linux|plan9|solaris|wasip1|windows|386|arm|arm64|wasm)_test\.go$/;

export type TestPath = "found" | "mayBeFound" | "support";

/** Nothing for a file that has nothing to do with tests. */
export function kindOfPath(path: string): TestPath | undefined {
  const places = PLACES[languageOf(path) ?? ""];
  return (["found", "mayBeFound", "support"] as const).find((kind) => places?.[kind]?.test(path));
}

/** Whether a runner that found tests in one file may miss them in another. `texts` has the changed files by path. */
export function isOutOfSight(from: string, to: string, texts: ReadonlyMap<string, string>, isNew: boolean): boolean {
  if (from === to) return false;
  if (SET_ASIDE.test(to) && !SET_ASIDE.test(from)) return true;
  if (GO_PLATFORM.test(to) && !GO_PLATFORM.test(from)) return true;
  if (languageOf(to) === "rust") return isNew && !isCompiled(to, texts);
  // RSpec looks only in spec/, and Rake's and Rails's test tasks only in test/.
  if (languageOf(to) === "ruby") return /(^|\/)(spec|test)\//.test(from) && !/(^|\/)(spec|test)\//.test(to);
  return kindOfPath(from) === "found" && kindOfPath(to) !== "found";
}

/** Cargo compiles the roots that it finds by name. Any other new file needs a `mod` line, which is then new too. */
function isCompiled(path: string, texts: ReadonlyMap<string, string>): boolean {
  if (/(^|\/)(tests\/[^/]+|main|lib|src\/bin\/[^/]+)\.rs$/.test(path)) return true;
  const { name, dir, base } = posix.parse(path);
  const module = (name === "mod" ? posix.basename(dir) : name).replace(/\W/g, "_");
  const declaration = new RegExp(String.raw`\bmod\s+${module}\s*;|automod::dir!`);
  return [...texts.values()].some((text) => declaration.test(text) || text.includes(`${base}"`));
}
