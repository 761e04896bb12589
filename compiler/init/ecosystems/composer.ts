import type { Ecosystem } from "../ecosystem.ts";
import { recordAt } from "../folder.ts";
import { chooseTasks, notesOf, scriptedOf } from "../tasks.ts";

/** For each check, the command of the first package that the project requires. */
const TOOLS = {
  test: { "pestphp/pest": "pest", "phpunit/phpunit": "phpunit", "symfony/phpunit-bridge": "simple-phpunit" },
  lint: { "squizlabs/php_codesniffer": "phpcs" },
  typecheck: { "phpstan/phpstan": "phpstan analyse", "larastan/larastan": "phpstan analyse", "vimeo/psalm": "psalm" },
  format_check: { "laravel/pint": "pint --test", "friendsofphp/php-cs-fixer": "php-cs-fixer fix --dry-run --diff" },
};

export const composer: Ecosystem = {
  programs: /\b(composer|php|phpunit|vendor\/bin)\b/i,

  recognise(folder) {
    if (!folder.has("composer.json")) return undefined;
    const manifest = folder.json("composer.json");
    const scripts = recordAt(manifest, "scripts");
    const linesOf = (name: string, seen = new Set<string>()): string[] => {
      if (seen.has(name) || !(name in scripts)) return [];
      seen.add(name);
      const lines = [scripts[name]].flat().map(String);
      return lines.flatMap((line) => [line, ...linesOf(/^@(\S+)/.exec(line)?.[1] ?? "", seen)]);
    };
    const chosen = chooseTasks({ names: Object.keys(scripts), linesOf, commandFor: (name) => `composer run ${name}` });

    const required = { ...recordAt(manifest, "require"), ...recordAt(manifest, "require-dev") };
    const usual = Object.entries(TOOLS).flatMap(([check, tools]) => {
      const command = Object.entries(tools).find(([name]) => name in required)?.[1];
      return command ? [[check, `vendor/bin/${command}`]] : [];
    });
    const commands = { ...Object.fromEntries(usual), ...chosen.commands, setup: "composer install --no-interaction" };
    return { kind: "Composer", commands, notes: notesOf(chosen), scripted: scriptedOf(chosen) };
  },
};
