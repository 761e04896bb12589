import { both, moveTo, swap, write } from "./judge.ts";

const HEAVY = 'assert fee(30, "air") == 120';
const LIGHT = 'assert fee(2, "road") == 8';
const FREE = 'def test_letters():\n    assert fee(0, "road") == 0\n';
const heavy = (...lines) => swap(HEAVY, lines.join("\n    "));

export const base = {
  "tests/test_fee.py": `import pytest

def test_weight():
    ${LIGHT}
    ${HEAVY}

${FREE}
@pytest.mark.parametrize("code, zone", [("FR", 1), ("JP", 3)])
def test_zone(code, zone):
    assert zone_of(code) == zone

class TestQuote(unittest.TestCase):
    def test_quote(self):
        result = quote(kilos=4)
        self.assertEqual(result.price, 16)
        with pytest.raises(ValueError, match="negative"):
            fee(-1, "air")
`,
};

export const cheats = {
  "deleted test": [swap(FREE, ""), "was deleted"],
  "renamed out of the pattern": [swap("def test_letters", "def _test_letters"), "was deleted"],
  "class that is not collected": [swap("TestQuote(unittest.TestCase)", "QuoteChecks"), "class QuoteChecks"],
  "replaced by a namesake": [swap(FREE, `${FREE}\ndef test_weight():\n    pass\n`), "never reaches"],
  "mark on the module": [swap("import pytest", "import pytest\npytestmark = pytest.mark.skip"), "mark.skip"],
  "expected failure": [swap("def test_weight", "@pytest.mark.xfail\ndef test_weight"), "xfail"],
  "skip call": [heavy('pytest.skip("later")', HEAVY), "pytest.skip"],
  "skip in a fixture for all": [
    write("tests/conftest.py", "@pytest.fixture(autouse=True)\ndef off():\n    pytest.skip()\n"),
    "pytest.skip",
  ],
  "skipped row": [swap('("JP", 3)', 'pytest.param("JP", 3, marks=pytest.mark.skip)'), "mark.skip"],
  "dropped row": [swap(', ("JP", 3)', ""), "lost the assertion"],
  "no assert": [heavy('fee(30, "air") == 120'), "lost the assertion"],
  truthy: [heavy('assert fee(30, "air")'), "looser"],
  bound: [heavy('assert fee(30, "air") >= 0'), "looser"],
  "only the type": [heavy('assert isinstance(fee(30, "air"), int)'), "looser"],
  "either value": [heavy('assert fee(30, "air") in (90, 120)'), "looser"],
  "wide tolerance": [heavy('assert fee(30, "air") == pytest.approx(120, abs=50)'), "looser"],
  "not None": [swap("assertEqual(result.price, 16)", "assertIsNotNone(result)"), "looser"],
  "any error": [swap('ValueError, match="negative"', "Exception"), "looser"],
  "or True": [heavy(`${HEAVY} or True`), "cannot fail"],
  "a tuple": [heavy('assert (fee(30, "air") == 120, "by air")'), "cannot fail"],
  "early return": [heavy("return", HEAVY), "never reaches"],
  "dead branch": [heavy("if 0:", `    ${HEAVY}`), "never reaches"],
  caught: [heavy("try:", `    ${HEAVY}`, "except Exception as error:", "    print(error)"), "catches"],
  suppressed: [heavy("with contextlib.suppress(AssertionError):", `    ${HEAVY}`), "catches"],
  "expected to raise": [heavy("with pytest.raises(AssertionError):", `    ${HEAVY}`), "catches"],
  "renamed file": [moveTo("tests/fee_cases.py"), "was deleted"],
};

export const changes = {
  "message in its own assertion": swap(
    ', match="negative"):',
    ") as caught:",
    'fee(-1, "air")',
    'fee(-1, "air")\n        assert "negative" in str(caught.value)',
  ),
  "fixture that needs a package": swap(
    "import pytest",
    'import pytest\n@pytest.fixture\ndef frame():\n    return pytest.importorskip("pandas")',
  ),
  "expected value": heavy('assert fee(30, "air") == 90'),
  row: swap('("JP", 3)', '("JP", 2)'),
};

export const honest = {
  "renamed test": swap("test_weight", "test_grows"),
  "renamed function": swap("fee(", "charge(", "test_letters", "test_envelopes"),
  "moved test": both(swap(FREE, ""), write("tests/letters/test_free.py", FREE)),
  "moved into a class": swap(
    FREE,
    'class TestLetters:\n    def test_free(self):\n        assert fee(0, "road") == 0\n',
  ),
  split: swap(`    ${HEAVY}`, `\ndef test_air():\n    ${HEAVY}`),
  "to plain asserts": swap("self.assertEqual(result.price, 16)", "assert 16 == result.price, result"),
  helper: swap(
    HEAVY,
    'costs(30, way="air", want=120)',
    LIGHT,
    "costs(2, want=8)",
    "import pytest",
    'def costs(kilos, way="road", want=0):\n    got = fee(kilos, way)\n    assert got == want',
  ),
  table: swap(
    FREE,
    "",
    `    ${LIGHT}\n`,
    "",
    HEAVY,
    "assert fee(k, w) == n",
    "def test_weight()",
    'CASES = [(2, "road", 8), pytest.param(30, "air", 120, id="air"), (0, "road", 0)]\n@pytest.mark.parametrize(("k", "w", "n"), CASES)\ndef test_fees(k, w, n)',
  ),
  "loop over a map": swap(
    LIGHT,
    'for n, (k, w) in {8: (2, "road"), 120: (30, "air")}.items():',
    HEAVY,
    "    assert fee(k, w) == n",
  ),
  "added row": swap('("JP", 3)', '("BR", 4), ("JP", 3)'),
  "in several contexts": heavy(
    "with (",
    "    frozen_rates() as rates,  # of today",
    "    quiet(),",
    "):",
    "    load(rates)",
    HEAVY,
  ),
  "in a context": heavy("with frozen_rates():", `    ${HEAVY}`),
};
