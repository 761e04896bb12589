import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "#support/sandbox.ts";

const pagesIn = (path) =>
  readdirSync(join(REPOSITORY, path))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(path, name));

export const PAGES = [...pagesIn("."), ...pagesIn("docs")];

export const readPage = (page) => readFileSync(join(REPOSITORY, page), "utf8");
