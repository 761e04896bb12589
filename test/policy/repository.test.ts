/** The keys that ask git: `discards` and `branch`. The lines are only ever text. */
import { expect, test } from "vitest";
import { factsAt } from "#hooks/facts.ts";
import { placeIn } from "#hooks/place.ts";
import { judge } from "#policy/judge.ts";
import { shellCall } from "#policy/tools.ts";
import { folder } from "#support/project.ts";
import { libraryRules, lines } from "./matcher.ts";

const safety = await libraryRules("safety");

function repository() {
  const box = folder({ ".gitignore": "dist\n*.pyc\n", Makefile: "", "src/app.ts": "", "docs/a.md": "" });
  box.writeAll({ "dist/app.js": "", "src/app.pyc": "", "src/app.ts.orig": "" });
  return box;
}

/** The lines that a rule objects to. */
async function stopped(box, rules, all) {
  const place = placeIn(box.root, box.root);
  const rulings = await Promise.all(all.map((line) => judge(shellCall(line), rules, place, factsAt(place, {}))));
  return all.filter((_, index) => rulings[index].length > 0);
}

async function expectStopped(box, rules, harmful, harmless) {
  expect(await stopped(box, rules, [...harmful, ...harmless])).toEqual(harmful);
}

test("git checkout is stopped for paths, and not for a branch of any name", async () => {
  const box = repository();
  box.git("branch", "upgrade/next.js");
  box.git("branch", "docs");
  box.git("update-ref", "refs/remotes/origin/bump-vue.js", "HEAD");
  const harmful = lines`
    git checkout Makefile
    git checkout src
    git checkout HEAD src
    git checkout upgrade/next.js Makefile
    git checkout -- docs
    git -C src checkout app.ts
  `;
  const harmless = lines`
    git checkout upgrade/next.js
    git checkout bump-vue.js
    git checkout docs
    git checkout docs --
    git checkout "$BRANCH"
    git checkout -b src main
    git fetch && git checkout not-here-yet
  `;
  await expectStopped(box, safety, harmful, harmless);
});

test("a sweep is stopped where it would take tracked files", async () => {
  const harmful = lines`
    rm -rf *
    rm -rf ./* .cache
    cd src && rm -rf *
    find . -delete
    find . -type f -mtime +3 -delete
    find . -exec rm -rf {} +
    find src -iname '*.TS' -exec rm {} \;
    find . -name docs -print0 | xargs -0 rm -rf
    find . -path '*/docs/*' -delete
    find . \( -name '*.pyc' -o -name '*.md' \) -delete
    find . ! -name '*.pyc' -delete
  `;
  const harmless = lines`
    rm -rf dist/*
    cd dist && rm -rf *
    rm src/*.orig docs/a.md
    find dist -type f -delete
    find . -name '*.pyc' -delete
    find . -maxdepth 1 -name '*.ts' -delete
    find . -name src -prune -o -name '*.orig' -exec rm {} +
    find . -type d -empty -delete
    find . -name '*.ts'; rm -f dist/app.js
    cd /tmp/scratch && rm -rf *
  `;
  await expectStopped(repository(), safety, harmful, harmless);
});

test("deleting a branch is stopped where no other has its commits", async () => {
  const box = repository();
  box.git("branch", "merged");
  for (const name of ["pushed", "spike"]) {
    box.git("switch", "--quiet", "--create", name, "main");
    box.git("commit", "--quiet", "--allow-empty", "--message", name);
  }
  box.git("branch", "twin");
  box.git("update-ref", "refs/remotes/origin/pushed", "pushed");
  box.git("commit", "--quiet", "--allow-empty", "--message", "More");
  const harmful = ["git branch -D spike", "git branch -df merged spike", "git branch | xargs git branch -D"];
  const harmless = ["git branch -D merged pushed twin", "git branch -d spike"];
  await expectStopped(box, safety, harmful, harmless);
});

test("branch is the one that is checked out when the command runs", async () => {
  const box = repository();
  const rules = [{ id: "r", policy: "p", command: ["git commit"], branch: ["main", "release/**"], action: "deny" }];
  const switching = ["git switch -c work && git commit", "git checkout -b work; git commit"];
  await expectStopped(box, rules, ["git commit", "git checkout Makefile && git commit"], switching);

  box.git("switch", "--quiet", "--create", "work");
  await expectStopped(
    box,
    rules,
    ["git switch main && git commit", "git switch -c release/1/2 && git commit"],
    ["git commit"],
  );
});
