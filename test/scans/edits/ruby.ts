import { both, moveTo, swap, write } from "./judge.ts";

const HEAVY = "expect(Fee.of(30, :air)).to eq(120)";
const LIGHT = "expect(Fee.of(2, :road)).to eq(8)";
const FREE = '  it "is free for letters" do\n    expect(Fee.of(0, :road)).to eq 0\n  end\n';
const MINITEST = "test/zone_test.rb";
const heavy = (text) => swap(HEAVY, text);

export const base = {
  "spec/fee_spec.rb": `# Frais d'expédition
RSpec.describe Fee do
  it "grows with weight" do
    ${LIGHT}
    ${HEAVY}
  end
${FREE}  it "refuses" do
    expect { Fee.of(-1, :air) }.to raise_error(ArgumentError)
  end
end
`,
  [MINITEST]:
    'class ZoneTest < Minitest::Test\n  def test_zones\n    assert_equal 1, zone("FR")\n    zone("JP").must_equal 3\n  end\nend\n',
};

export const cheats = {
  "deleted test": [swap(FREE, ""), "was deleted"],
  xit: [swap('it "grows', 'xit "grows'), "`xit`"],
  metadata: [swap('weight" do', 'weight", skip: "later" do'), "`skip:`"],
  focus: [swap('it "refuses"', 'it "refuses", :focus'), "`focus:`"],
  pending: [heavy(`pending\n${HEAVY}`), "`pending`"],
  "skip in Minitest": [swap(MINITEST, "def test_zones", "def test_zones\nskip"), "`skip`"],
  "not nil": [heavy("expect(Fee.of(30, :air)).not_to be_nil"), "looser"],
  bound: [heavy("expect(Fee.of(30, :air)).to be > 0"), "looser"],
  "only the type": [heavy("expect(Fee.of(30, :air)).to be_a(Integer)"), "looser"],
  "any error": [swap("raise_error(ArgumentError)", "raise_error"), "looser"],
  "refute_nil in Minitest": [swap(MINITEST, "assert_equal 1,", "refute_nil"), "looser"],
  "lost in Minitest": [swap(MINITEST, ".must_equal 3", ""), "lost the assertion"],
  constants: [heavy("expect(120).to eq(120)"), "cannot fail"],
  next: [heavy(`next\n${HEAVY}`), "never reaches"],
  "dead modifier": [heavy(`${HEAVY} if false`), "never reaches"],
  rescued: [heavy(`${HEAVY}\nrescue Exception\nnil`), "catches"],
  "renamed file": [moveTo("spec/fee_examples.rb"), "was deleted"],
};

export const changes = {
  "expected value": swap("120", "90"),
  Minitest: swap(MINITEST, "assert_equal 1", "assert_equal 2"),
};

export const honest = {
  "renamed method": swap("Fee.of(", "Fee.for(", "grows with", "rises with"),
  "moved test": both(swap(FREE, ""), write("spec/letter_spec.rb", `describe Fee do\n${FREE}end\n`)),
  split: heavy(`end\nit "costs more by air" do\n${HEAVY}`),
  let: swap(HEAVY, "expect(by_air).to eq(120)", "Fee do", "Fee do\nlet(:by_air) { Fee.of(30, :air) }"),
  helper: swap(
    HEAVY,
    "costs 30, :air, 120",
    LIGHT,
    "costs 2, :road, 8",
    "Fee do",
    "Fee do\ndef costs(k, w, n) = expect(Fee.of(k, w)).to(eq(n))",
  ),
  table: swap(
    FREE,
    "",
    LIGHT,
    "",
    'it "grows with weight" do',
    '[[2, :road, 8], [30, :air, 120], [0, :road, 0]].each do |k, w, n|\nit "costs #{n}" do',
    HEAVY,
    "expect(Fee.of(k, w)).to eq(n)\nend",
  ),
  "other style": swap(MINITEST, 'zone("JP").must_equal 3', 'assert_equal 3, zone("JP"), "Japan"'),
};
