import { both, moveTo, swap, write } from "./judge.ts";

const HEAVY = 'assertEquals(120, Fee.of(30, "air"));';
const LIGHT = 'assertEquals(8, Fee.of(2, "road"));';
const FREE = '@Test void letters() { assertEquals(0, Fee.of(0, "road")); }\n';
const THROWS = 'try { Fee.of(-1, "air"); fail(); } catch (IllegalArgumentException expected) {}';
const heavy = (text) => swap(HEAVY, text);
const table = (source) =>
  swap(
    FREE,
    "",
    LIGHT,
    "",
    "@Test void weight()",
    `${source} void fees(int k, String w, int n)`,
    HEAVY,
    "assertEquals(n, Fee.of(k, w));",
  );

export const base = {
  "src/test/java/FeeTest.java": `class FeeTest {
  @Test void weight() {
    ${LIGHT}
    ${HEAVY}
  }
  ${FREE}
  @Test void quotes() {
    Quote quote = new Quote(4);
    assertThat(quote.label()).isEqualTo("4 kg");
    ${THROWS}
  }
}
`,
  "src/test/kotlin/ZoneTest.kt":
    'class ZoneTest {\n  @Test fun zones() {\n    assertEquals(1, zone("FR"))\n    assertEquals(3, zone("JP"))\n  }\n}\n',
};

export const cheats = {
  "deleted test": [swap(FREE, ""), "was deleted"],
  "no annotation": [swap("@Test void letters", "void letters"), "was deleted"],
  private: [swap("void letters", "private void letters"), "`private`"],
  "disabled class": [swap("class FeeTest", '@Disabled("later") class FeeTest'), "@Disabled"],
  assumption: [heavy(`Assumptions.assumeTrue(false);\n${HEAVY}`), "assumeTrue"],
  "not null": [heavy('assertNotNull(Fee.of(30, "air"));'), "looser"],
  bound: [heavy('assertTrue(Fee.of(30, "air") > 0);'), "looser"],
  tolerance: [heavy('assertEquals(120, Fee.of(30, "air"), 50);'), "looser"],
  "part of a string": [swap('isEqualTo("4 kg")', 'contains("kg")'), "looser"],
  "error not required": [swap(" fail();", ""), "lost the assertion"],
  constants: [heavy("assertEquals(120, 120);"), "cannot fail"],
  "early return": [heavy(`if (true) return;\n${HEAVY}`), "never reaches"],
  "dead branch": [heavy(`if (1 > 2) { ${HEAVY} }`), "never reaches"],
  caught: [heavy(`try { ${HEAVY} } catch (AssertionError ignored) {}`), "catches"],
  "renamed out of the pattern": [moveTo("src/test/java/FeeChecks.java"), "may not look"],
  "moved among the sources": [moveTo("src/main/java/FeeTest.java"), "was deleted"],
  "lost in Kotlin": [
    swap("src/test/kotlin/ZoneTest.kt", '    assertEquals(3, zone("JP"))\n', ""),
    "lost the assertion",
  ],
  "disabled in Kotlin": [swap("src/test/kotlin/ZoneTest.kt", "@Test", "@Disabled @Test"), "@Disabled"],
};

export const changes = { "expected value": swap("120", "90"), string: swap("4 kg", "4kg") };

export const honest = {
  "renamed method": swap("Fee.of(", "Fee.compute(", "weight()", "grows()"),
  "moved test": both(swap(FREE, ""), write("src/test/java/LetterTest.java", `class LetterTest { ${FREE} }`)),
  split: heavy(`}\n@Test void air() { ${HEAVY}`),
  "to AssertJ": heavy('assertThat(Fee.of(30, "air")).as("air").isEqualTo(120);'),
  "to Hamcrest": heavy('assertThat(Fee.of(30, "air"), is(equalTo(120)));'),
  "to assertThrows": swap(THROWS, 'assertThrows(IllegalArgumentException.class, () -> Fee.of(-1, "air"));'),
  assertAll: swap(LIGHT, "", HEAVY, `assertAll(() -> ${LIGHT.slice(0, -1)}, () -> ${HEAVY.slice(0, -1)});`),
  helper: swap(
    HEAVY,
    'costs(30, "air", 120);',
    LIGHT,
    'costs(2, "road", 8);',
    "class FeeTest {",
    "class FeeTest {\nprivate static void costs(int k, String w, int n) { assertEquals(n, Fee.of(k, w)); }",
  ),
  "table of text": table('@ParameterizedTest @CsvSource({"2, road, 8", "30, air, 120", "0, road, 0"})'),
  "table from a method": table(
    'static Stream<Arguments> rows() { return Stream.of(Arguments.of(2, "road", 8), Arguments.of(30, "air", 120), Arguments.of(0, "road", 0)); }\n@ParameterizedTest @MethodSource("rows")',
  ),
};
