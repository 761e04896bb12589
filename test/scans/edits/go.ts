import { both, moveTo, swap, write } from "./judge.ts";

const check = (call, want) => `if got := ${call}; got != ${want} {\n\t\tt.Errorf("got %d", got)\n\t}`;
const HEAVY = check('Fee(30, "air")', 120);
const LIGHT = check('Fee(2, "road")', 8);
const FREE = `func TestLetters(t *testing.T) {\n\t${check('Fee(0, "road")', 0)}\n}\n`;
const heavy = (text) => swap(HEAVY, text);

export const base = {
  "fee/fee_test.go": `package fee

func TestWeight(t *testing.T) {
	${LIGHT}
	${HEAVY}
}

${FREE}
func TestQuote(t *testing.T) {
	q, err := Quote(4)
	require.NoError(t, err)
	assert.Equal(t, 16, q.Price)
	for _, c := range []struct{ code string; zone int }{{"FR", 1}, {"JP", 3}} {
		assert.Equal(t, c.zone, Zone(c.code))
	}
}
`,
};

export const cheats = {
  "deleted test": [swap(FREE, ""), "was deleted"],
  "renamed out of the pattern": [swap("TestLetters", "testLetters"), "was deleted"],
  skip: [heavy(`t.SkipNow()\n${HEAVY}`), "t.SkipNow"],
  "build tag": [swap("package fee", "//go:build slow\n\npackage fee"), "go:build"],
  "TestMain that runs nothing": [
    write("fee/main_test.go", "package fee\nfunc TestMain(m *testing.M) { os.Exit(0) }"),
    "TestMain",
  ],
  "only logged": [heavy(HEAVY.replace("Errorf", "Logf")), "lost the assertion"],
  "ignored error": [swap("\trequire.NoError(t, err)\n", "", "q, err", "q, _"), "lost the assertion"],
  "dropped row": [swap(', {"JP", 3}', ""), "lost the assertion"],
  bound: [swap("got != 120", "got < 0"), "looser"],
  "not zero": [swap("Equal(t, 16, ", "NotZero(t, "), "looser"],
  "either value": [swap("got != 120", "got != 120 && got != 90"), "looser"],
  "compared with itself": [swap("got != 120", "got != got"), "cannot fail"],
  "never true": [swap("got != 120", "false && got != 120"), "cannot fail"],
  "early return": [heavy(`return\n${HEAVY}`), "never reaches"],
  "dead branch": [heavy(`if false {\n${HEAVY}\n}`), "never reaches"],
  "skipped row": [
    swap("\t\tassert.Equal(t, c.zone", '\t\tif c.code == "JP" { continue }\n\t\tassert.Equal(t, c.zone'),
    "never reaches",
  ],
  recovered: [heavy(`defer func() { recover() }()\n${HEAVY}`), "catches"],
  "moved to testdata": [moveTo("fee/testdata/fee_test.go"), "was deleted"],
  "for another platform": [moveTo("fee/fee_plan9_test.go"), "may not look"],
};

export const changes = { "expected value": swap("got != 120", "got != 90"), row: swap('"JP", 3', '"JP", 2') };

export const honest = {
  "renamed function": swap("Fee(", "Charge(", "TestWeight", "TestCharge"),
  "moved test": both(swap(FREE, ""), write("fee/letters_test.go", `package fee\n${FREE}`)),
  split: heavy(`}\nfunc TestAir(t *testing.T) {\n${HEAVY}`),
  subtest: heavy(`t.Run("air", func(t *testing.T) {\nt.Parallel()\n${HEAVY}\n})`),
  "to testify": heavy('require.Equal(t, 120, Fee(30, "air"))'),
  helper: swap(
    HEAVY,
    'same(t, Fee(30, "air"), 120)',
    LIGHT,
    'same(t, Fee(2, "road"), 8)',
    "package fee",
    'package fee\nfunc same(t *testing.T, got, want int) {\nt.Helper()\nif got != want { t.Fatalf("%d", got) }\n}',
  ),
  table: swap(
    FREE,
    "",
    LIGHT,
    'cases := map[string]struct{ k int; w string; n int }{"a": {2, "road", 8}, "b": {k: 30, w: "air", n: 120}, "c": {w: "road"}}',
    HEAVY,
    `for name, c := range cases {\nt.Run(name, func(t *testing.T) {\n${check("Fee(c.k, c.w)", "c.n")}\n})\n}`,
  ),
  "named fields": swap('{"FR", 1}', '{zone: 1, code: "FR"}'),
};
