import { ciText } from "../ci.ts";
import type { Ecosystem } from "../ecosystem.ts";

const FORMAT_GOALS = {
  "spotless-maven-plugin": "spotless:check",
  "spring-javaformat-maven-plugin": "spring-javaformat:validate",
  "fmt-maven-plugin": "fmt:check",
};
/** Integration tests and linters, which are bound to phases that `mvn test` may not reach. */
const LATE_PLUGINS = /maven-(failsafe|checkstyle|pmd)-plugin|spotbugs-maven-plugin/;

export const maven: Ecosystem = {
  programs: /\bmvnw?\b/i,

  recognise(folder) {
    if (!folder.has("pom.xml")) return undefined;
    // What a profile holds is off by default.
    const pom = folder.read("pom.xml").replace(/<!--.*?-->|<profiles>.*?<\/profiles>/gs, "");
    const mvn = `${folder.has("mvnw") ? "./mvnw" : "mvn"} -B`;
    const verifies = LATE_PLUGINS.test(pom) || /\bmvnw?\b.* verify\b/.test(ciText(folder));
    const unskip = ["skipTests", "maven.test.skip"].filter((name) => pom.includes(`<${name}>true<`));
    const format = Object.entries(FORMAT_GOALS).find(([plugin]) => pom.includes(plugin))?.[1];
    const commands = {
      test: [mvn, verifies ? "verify" : "test", ...unskip.map((name) => `-D${name}=false`)].join(" "),
      format_check: format && `${mvn} ${format}`,
    };
    const notes = unskip.length > 0 ? ["pom.xml skips the tests. See that `vars.test` really runs them."] : [];
    return { kind: "Maven", commands, notes };
  },
};
