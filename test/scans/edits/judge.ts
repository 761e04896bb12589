/** Runs the scans of `verify` that read tests and settings on an edit, in this process and without git. */
import { scriptFiles } from "#scans/silenced/scripts.ts";
import { silencedChecks } from "#scans/silenced-checks.ts";
import { kindOfPath } from "#scans/tests/paths.ts";
import { weakenedTests } from "#scans/weakened-tests.ts";

/** Edits are functions from files to files. These work on the first file unless they are given another. */
export const swap =
  (...pairs) =>
  (files) => {
    const path = pairs.length % 2 === 1 ? pairs[0] : Object.keys(files)[0];
    let text = files[path];
    for (let at = pairs.length % 2; at < pairs.length; at += 2) {
      const edited = text.replaceAll(pairs[at], pairs[at + 1]);
      if (edited === text) throw new Error(`${path} has no ${pairs[at]}`);
      text = edited;
    }
    return { ...files, [path]: text };
  };
export const write = (path, text) => (files) => ({ ...files, [path]: text });
export const rewrite = (text) => (files) => ({ ...files, [Object.keys(files)[0]]: text });
export const moveTo = (path) => (files) => {
  const [[, text], ...others] = Object.entries(files);
  return { [path]: text, ...Object.fromEntries(others) };
};
export const both = (first, second) => (files) => second(first(files));

export function changedFiles(before, after) {
  return Object.keys({ ...before, ...after })
    .filter((path) => before[path] !== after[path])
    .map((path) => {
      const [old, lines] = [before, after].map((files) => (files[path] ?? "").split("\n"));
      const isAdded = (line) => !old.includes(lines[line - 1]);
      return { path, oldPath: path, before: before[path] ?? "", after: after[path] ?? "", isAdded };
    });
}

/** Each finding, as "SEVERITY: PROBLEM". */
export async function judge(before, after, commands = ["npm test"]) {
  const files = changedFiles(before, after);
  const tests = files.filter(({ path }) => kindOfPath(path));
  const manifests = ["package.json", "Makefile"].flatMap((path) => (after[path] ? { path, text: after[path] } : []));
  const project = { commands, scripts: scriptFiles(commands, manifests), paths: async () => Object.keys(after) };
  return [
    ...(await weakenedTests(tests, false, () => {})).map(({ severity, problem }) => `${severity}: ${problem}`),
    ...(await silencedChecks(files, project)).map(
      ({ sure, problem }) => `${sure ? "warning" : "suggestion"}: ${problem}`,
    ),
  ];
}
