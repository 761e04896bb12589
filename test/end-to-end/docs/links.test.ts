import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY } from "#support/sandbox.ts";
import { PAGES, readPage } from "./pages.ts";

const prose = (page) => readPage(page).replace(/^ *```[\s\S]*?^ *```$/gm, "");
const linksOf = (page) => Array.from(prose(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g), ([, target]) => target);

/** As GitHub makes them from headings. */
const anchorsOf = (page) =>
  prose(page)
    .match(/(?<=^#+ ).*/gm)
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );

test.each(PAGES)("every link in %s leads somewhere", (page) => {
  const broken = linksOf(page).filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(REPOSITORY, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });

  expect(broken).toEqual([]);
});

test("the README lists every page", () => {
  const listed = linksOf("README.md");

  expect(PAGES.filter((page) => page.startsWith("docs/") && !listed.includes(page))).toEqual([]);
});
