import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { LIBRARY } from "#compiler/check/expressions/types/library.ts";
import { CHECKS, STEPS } from "#compiler/load/step-kinds.ts";
import { DEFAULT_HOSTS, HOST_IDS } from "#protocol/hosts.ts";
import { SCANS } from "#protocol/scans.ts";
import { REPOSITORY } from "#support/sandbox.ts";

const FOLDER = join(REPOSITORY, "schemas");
const schemas = Object.fromEntries(
  readdirSync(FOLDER).map((name) => [name, JSON.parse(readFileSync(join(FOLDER, name), "utf8"))]),
);
const { step } = schemas["flow.schema.json"].definitions;
const { check } = schemas["common.schema.json"].definitions;

/** Every key that a schema declares, with the schema of its value. */
function keysIn(schema, file) {
  if (typeof schema !== "object" || schema === null) return [];
  const own = Object.entries(schema.properties ?? {}).map(([key, value]) => {
    const [other, name] = value.$ref?.split("#/definitions/") ?? [];
    return [key, name ? schemas[other || file].definitions[name] : value];
  });
  return [...own, ...Object.values(schema).flatMap((inner) => keysIn(inner, file))];
}

test.each(Object.keys(schemas))("%s is a valid schema that describes every key", (file) => {
  const keys = keysIn(schemas[file], file);

  expect(new Ajv().validateSchema(schemas[file])).toBe(true);
  expect(keys.length).toBeGreaterThan(0);
  expect(keys.filter(([, { description }]) => !description).map(([key]) => key)).toEqual([]);
});

test.each([
  ["step", step, STEPS],
  ["check", check, CHECKS],
])("a %s has the keys of all its kinds, and completes every scan", (_, { properties }, { shared, keys }) => {
  expect(new Set(Object.keys(properties))).toEqual(new Set([...shared, ...Object.entries(keys).flat(2)]));
  expect(new Set(properties.scan.examples)).toEqual(new Set(Object.keys(SCANS)));
});

test("the schemas know every host", () => {
  expect(schemas["settings.schema.json"].properties.hosts.items.enum).toEqual(HOST_IDS);
  expect(Object.keys(schemas["role.schema.json"].properties.model.properties)).toEqual(HOST_IDS);
});

test("the schemas' lists of hosts are written from the records (--update rewrites them)", async () => {
  const list = (ids) => `[${ids.map((id) => `"${id}"`).join(", ")}]`;
  const model = (id) =>
    `        "${id}": { "description": "The model's name for ${id}.", "type": ["string", "number", "boolean"] }`;
  for (const name of ["common", "role", "settings"]) {
    const file = join(REPOSITORY, `schemas/${name}.schema.json`);
    const text = readFileSync(file, "utf8")
      .replace(/(?<="(enum|examples)": )\["claude".*?\]/g, list(HOST_IDS))
      .replace(/(?<="default": )\["claude".*?\]/g, list(DEFAULT_HOSTS))
      .replace(/(^.*The model's name for .*\n)+/m, `${HOST_IDS.map(model).join(",\n")}\n`);
    await expect(text).toMatchFileSnapshot(file);
  }
});

test("the language reference names every key", () => {
  const page = readFileSync(join(REPOSITORY, "docs/language.md"), "utf8");
  const elsewhere = ["policy", "scenario", "eval", "extension"].map((kind) => `${kind}.schema.json`);
  const files = Object.keys(schemas).filter((file) => !elsewhere.includes(file));
  const keys = new Set(files.flatMap((file) => keysIn(schemas[file], file).map(([key]) => key)));

  expect([...keys].filter((key) => !new RegExp(`\`${key}[\`:]|\\b${key}:`).test(page))).toEqual([]);
});

test("the language reference names every method", () => {
  const page = readFileSync(join(REPOSITORY, "docs/language.md"), "utf8");
  const methods = [...LIBRARY.matchAll(/method\$(\w+)[(<]/g)].map(([, name]) => name);
  expect(methods).toContain("toSorted");
  expect(methods.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
