import { ciLeavesOut, leftOutNote } from "../ci.ts";
import type { Ecosystem } from "../ecosystem.ts";
import type { Folder } from "../folder.ts";

function testOf(folder: Folder, gems: string): string | undefined {
  const hasSpecs = folder.has("spec/") && (folder.has(".rspec") || /\brspec\b/.test(gems));
  const rakefile = folder.read("Rakefile", ...folder.find(/(^|\/)tasks\/.*\.rake$/));
  const hasRakeTask = /TestTask\.(new|create)\b(?![ (]*[:"'](?!test\b(?!:)))|\btask[ (]+[:"']?test\b(?!:\w)/.test(
    rakefile,
  );
  const isRails = folder.has("bin/rails") && folder.has("test/");
  const others = isRails ? "bin/rails test" : hasRakeTask && !hasSpecs && "bundle exec rake test";
  return [hasSpecs && "bundle exec rspec", others].filter(Boolean).join(" && ") || undefined;
}

export const ruby: Ecosystem = {
  programs: /\b(bundle|rake|rails|rspec|rubocop|ruby)\b/,

  recognise(folder) {
    if (!folder.has("Gemfile")) return undefined;
    const gems = folder.read("Gemfile", "Gemfile.lock", ...folder.names().filter((name) => name.endsWith(".gemspec")));
    const standard = /["' ]standard["' ]/.test(gems) && "standardrb";
    const linter = (folder.has(".rubocop.yml") || !standard) && /\brubocop\b/.test(gems) ? "rubocop" : standard;
    const isUnused = linter === "rubocop" && ciLeavesOut(folder, linter) && !/rubocop/i.test(folder.read("Rakefile"));
    const commands = {
      test: testOf(folder, gems),
      lint: linter && !isUnused ? `bundle exec ${linter}` : undefined,
      typecheck: folder.has("sorbet/config") ? "bundle exec srb tc" : undefined,
      setup: "bundle install",
    };
    return { kind: "Ruby", commands, notes: isUnused ? [leftOutNote("rubocop")] : [] };
  },
};
