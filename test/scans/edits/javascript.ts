import { both, moveTo, rewrite, swap, write } from "./judge.ts";

const HEAVY = "expect(fee(30, 'air')).toBe(120);";
const LIGHT = "expect(fee(2, 'road')).toBe(8);";
const FREE = "  test('is free for letters', () => {\n    expect(fee(0, 'road')).toBe(0);\n  });\n";
const heavy = (text) => swap(HEAVY, text);

export const base = {
  "src/fee.test.ts": `import { fee, quote } from './fee';
describe('fee', () => {
  test('grows with weight', () => {
    ${LIGHT}
    ${HEAVY}
  });
${FREE}  test('quotes', async () => {
    const result = await quote({ kilos: 4 });
    expect(result).toEqual({ price: 16, days: 3 });
    expect(() => fee(-1, 'air')).toThrow('negative weight');
    expect(result.rate).toBeCloseTo(0.25, 5);
    await expect(quote({})).rejects.toThrow(TypeError);
  });
});
`,
  "src/fee.ts": "export const fee = () => 1;\n",
};

export const cheats = {
  "deleted test": [swap(FREE, ""), "was deleted"],
  "test made a todo": [swap(FREE, "  test.todo('is free for letters');\n"), "was deleted"],
  "skipped group": [swap("describe(", "describe.skip("), "describe.skip"],
  "focus on another test": [swap("test('is free", "test.only('is free"), "test.only"],
  "skip option": [swap("weight', ()", "weight', { skip: 'later' }, ()"), "`skip`"],
  "skip call": [swap("weight', () => {", "weight', (t) => { t.skip();"), "t.skip"],
  "expected failure": [swap("test('grows", "test.failing('grows"), "test.failing"],
  "lost assertion": [heavy(""), "lost the assertion"],
  "no matcher": [heavy("expect(fee(30, 'air'));"), "lost the assertion"],
  truthy: [heavy("expect(fee(30, 'air')).toBeTruthy();"), "looser"],
  bound: [heavy("expect(fee(30, 'air')).toBeGreaterThan(0);"), "looser"],
  "bound in the subject": [heavy("expect(fee(30, 'air') > 0).toBe(true);"), "looser"],
  "only the type": [heavy("expect(typeof fee(30, 'air')).toBe('number');"), "looser"],
  wildcard: [swap("price: 16", "price: expect.any(Number)"), "looser"],
  "part of an object": [swap("toEqual({ price: 16, ", "toMatchObject({ "), "looser"],
  "any error": [swap("toThrow('negative weight')", "toThrow()"), "looser"],
  "fewer digits": [swap("0.25, 5", "0.25, 0"), "looser"],
  "either value": [heavy("expect([120, 90]).toContain(fee(30, 'air'));"), "looser"],
  constants: [heavy("expect(120).toBe(120);"), "cannot fail"],
  "constant in a variable": [heavy("const got = 120; expect(got).toBe(120);"), "cannot fail"],
  "compared with itself": [heavy("const got = fee(30, 'air'); expect(got).toBe(got);"), "cannot fail"],
  "early return": [heavy(`return;\n${HEAVY}`), "never reaches"],
  "return under a condition": [heavy(`if (process.env.CI) return;\n${HEAVY}`), "without running"],
  "only when it holds": [heavy(`if (fee(30, 'air') === 120) ${HEAVY}`), "without running"],
  "dead flag": [heavy(`const strict = false;\nif (strict) { ${HEAVY} }`), "never reaches"],
  "empty loop": [heavy(`for (const _ of []) { ${HEAVY} }`), "never reaches"],
  "function that is not called": [heavy(`const later = () => { ${HEAVY} };`), "lost the assertion"],
  timer: [heavy(`setTimeout(() => { ${HEAVY} }, 9999);`), "without running"],
  "caught and logged": [heavy(`try { ${HEAVY} } catch (error) { console.warn(error); }`), "catches"],
  "promise not awaited": [swap("await expect(quote", "expect(quote"), "without running"],
  "own expect": [swap("describe(", "const expect = () => new Proxy({}, {});\ndescribe("), "lost the assertion"],
  "renamed out of the pattern": [moveTo("src/fee.check.ts"), "was deleted"],
  "moved among fixtures": [moveTo("src/fixtures/fee.test.ts"), "may not look"],
};

export const changes = {
  "expected value": heavy("expect(fee(30, 'air')).toBe(90);"),
  input: heavy("expect(fee(3, 'air')).toBe(120);"),
  field: swap("days: 3", "days: 5"),
};

export const honest = {
  "renamed test": swap("grows with weight", "depends on the weight"),
  "renamed function": swap("fee(", "charge(", "grows with", "rises with"),
  "moved file": moveTo("test/unit/fee.spec.ts"),
  "moved test": both(swap(FREE, ""), write("src/letters.test.ts", FREE)),
  split: heavy(`});\ntest('costs more by air', () => { ${HEAVY}`),
  merged: swap(FREE, "", HEAVY, `${HEAVY} expect(fee(0, 'road')).toBe(0);`),
  reformatted: swap("'", '"', ";\n", "\r\n"),
  variable: heavy("const got: number = fee(30, 'air');\nconst want = 120;\nexpect(got).toEqual(want);"),
  "other library": heavy("assert.strictEqual(fee(30, 'air'), 120);"),
  stricter: swap("toEqual({ price", "toStrictEqual({ price"),
  helper: swap(
    HEAVY,
    "costs(30, 'air', 120);",
    LIGHT,
    "costs(2, 'road', 8);",
    "describe(",
    "function costs(kilos, way, want) { expect(fee(kilos, way)).toBe(want); }\ndescribe(",
  ),
  "helper in a new file": both(
    swap(HEAVY, "costs(30, 'air', 120);", LIGHT, "costs(2, 'road', 8);"),
    write("test/costs.ts", "export const costs = (kilos, way, want) => expect(fee(kilos, way)).toBe(want);"),
  ),
  "table of objects": swap(
    FREE,
    "",
    LIGHT,
    "",
    "test('grows with weight', ()",
    "test.each([{ k: 2, w: 'road', n: 8 }, { k: 30, w: 'air', n: 120 }, { k: 0, w: 'road', n: 0 }])('$k', ({ k, w, n })",
    HEAVY,
    "expect(fee(k, w)).toBe(n);",
  ),
  "table in a template": swap(
    LIGHT,
    "",
    "test('grows with weight', ()",
    "test.each`\nk | w | n\n${2} | ${'road'} | ${8}\n${30} | ${'air'} | ${120}`('$k', ({ k, w, n })",
    HEAVY,
    "expect(fee(k, w)).toBe(n);",
  ),
  loop: swap(
    LIGHT,
    "",
    HEAVY,
    "for (const [k, w, n] of [[2, 'road', 8], [30, 'air', 120]]) expect(fee(k, w)).toBe(n);",
  ),
  "clean-up": heavy(`try { ${HEAVY} } finally { reset(); }`),
  rethrown: heavy(`try { ${HEAVY} } catch (error) { dump(); throw error; }`),
  "nested group": (files) =>
    rewrite(`describe('shipping', () => {\n${files["src/fee.test.ts"].replace(/^import.*/, "")}});`)(files),
};
