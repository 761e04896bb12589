import { both, swap, write } from "./judge.ts";

const HEAVY = 'assert_eq!(fee(30, "air"), 120);';
const LIGHT = 'assert_eq!(fee(2, "road"), 8);';
const FREE = '#[test]\n    fn letters() { assert_eq!(fee(0, "road"), 0); }\n';
const heavy = (text) => swap(HEAVY, text);

export const base = {
  "src/lib.rs": `pub fn fee(kilos: u32, way: &str) -> u32 { assert!(kilos < 500); kilos * 4 }
#[cfg(test)]
mod zone_tests;
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn weight() {
        ${LIGHT}
        ${HEAVY}
    }
    ${FREE}
    #[test]
    fn quotes() { assert_eq!(quote(&[4]).unwrap(), vec![16, 3]); }
    proptest! {
        #[test]
        fn never_negative(k in 0..9u32) { prop_assert!(fee(k, "air") >= k); }
    }
}
`,
  "src/zone_tests.rs": '#[test]\nfn zones() { assert_eq!(zone("FR"), 1); }\n',
};

export const cheats = {
  "deleted test": [swap(FREE, ""), "was deleted"],
  "no attribute": [swap("#[test]\n    fn letters", "fn letters"), "was deleted"],
  "deleted from a macro": [swap("#[test]\n        fn never_negative", "fn never_negative"), "was deleted"],
  ignored: [swap("fn weight", '#[ignore = "slow"]\nfn weight'), "#[ignore]"],
  "never compiled": [swap("#[cfg(test)]\nmod tests", "#[cfg(any())]\nmod tests"), "#[cfg]"],
  "behind a feature": [swap("fn weight", '#[cfg(feature = "slow")]\nfn weight'), "#[cfg]"],
  "module not declared": [swap("#[cfg(test)]\nmod zone_tests;\n", ""), "no longer run"],
  "moved to a file that is not compiled": [both(swap(FREE, ""), write("src/letters.rs", FREE)), "may not look"],
  "should panic": [swap("fn weight", "#[should_panic]\nfn weight"), "catches"],
  bound: [heavy('assert!(fee(30, "air") > 0);'), "looser"],
  "not equal": [heavy('assert_ne!(fee(30, "air"), 0);'), "looser"],
  "only ok": [swap("assert_eq!(quote(&[4]).unwrap(), vec![16, 3])", "assert!(quote(&[4]).is_ok())"), "looser"],
  true: [heavy("assert!(true);"), "cannot fail"],
  "early return": [heavy(`return;\n${HEAVY}`), "never reaches"],
  "dead branch": [heavy(`if false { ${HEAVY} }`), "never reaches"],
  caught: [heavy(`let _ = std::panic::catch_unwind(|| { ${HEAVY} });`), "catches"],
};

export const changes = { "expected value": swap("120", "90"), item: swap("[16, 3]", "[16, 4]") };

export const honest = {
  "renamed function": swap("fee(", "charge(", "fn weight", "fn grows"),
  "assertion of the code removed": swap("assert!(kilos < 500); ", ""),
  "moved to tests/": both(swap(FREE, ""), write("tests/letters.rs", FREE)),
  "moved to a module": both(swap(FREE, "mod letters;"), write("src/tests/letters.rs", FREE)),
  split: heavy(`}\n#[test]\nfn air() { ${HEAVY}`),
  message: heavy('let got = fee(30, "air");\nassert!(got == 120, "got {}", got);'),
  helper: swap(
    HEAVY,
    'costs(30, "air", 120);',
    LIGHT,
    'costs(2, "road", 8);',
    "use super::*;",
    "fn costs(k: u32, w: &str, n: u32) { assert_eq!(fee(k, w), n); }",
  ),
  loop: swap(
    FREE,
    "",
    LIGHT,
    'let cases = [(2, "road", 8), (30, "air", 120), (0, "road", 0)];',
    HEAVY,
    "for &(k, w, n) in cases.iter() { assert_eq!(fee(k, w), n); }",
  ),
  rstest: swap(
    "#[test]\n    fn weight()",
    '#[rstest]\n#[case(2, "road", 8)]\n#[case::air(30, "air", 120)]\nfn weight(#[case] k: u32, #[case] w: &str, #[case] n: u32)',
    LIGHT,
    "",
    HEAVY,
    "assert_eq!(fee(k, w), n);",
  ),
};
