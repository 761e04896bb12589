import type { Ecosystem } from "../ecosystem.ts";

export const gradle: Ecosystem = {
  programs: /\bgradlew?\b/i,

  recognise(folder) {
    // With a pom.xml too, the same code has two builds, and one is enough.
    const isGradle = folder.names().some((name) => /^(build|settings)\.gradle(\.kts)?$/.test(name));
    if (!isGradle || folder.has("pom.xml")) return undefined;
    const build = folder.read(...folder.find(/\.gradle(\.kts)?$|libs\.versions\.toml$/)).replace(/^\s*\/\/.*/gm, "");
    const program = folder.has("gradlew") ? "./gradlew" : "gradle";
    // Kotlin Multiplatform modules have no `test` task, and would be passed over.
    const isMultiplatform = /kotlin\W+multiplatform/.test(build);
    const hasLinter = /\b(checkstyle|detekt|pmd|spotbugs|com\.android)\b/.test(build);
    const format = /spotless/.test(build) ? "spotlessCheck" : /ktlint/.test(build) && "ktlintCheck";
    const commands = {
      test: `${program} ${isMultiplatform ? "check" : "test"}`,
      lint: hasLinter && !isMultiplatform ? `${program} check -x test` : undefined,
      format_check: format ? `${program} ${format}` : undefined,
    };
    return { kind: "Gradle", commands };
  },
};
