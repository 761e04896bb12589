import { ciText } from "../ci.ts";
import type { Ecosystem } from "../ecosystem.ts";
import { shellWord } from "../folder.ts";

const SOLUTION = /\.slnx?$/;
const PROJECT = /\.(cs|fs|vb)proj$/;
const TEST_PROJECT = /Microsoft\.NET\.Test\.Sdk|xunit|nunit|MSTest|TUnit|<IsTestProject>true/i;

export const dotnet: Ecosystem = {
  programs: /\bdotnet\b/i,

  recognise(folder) {
    const files = folder.names().filter((name) => SOLUTION.test(name) || PROJECT.test(name));
    const target = files.find((name) => SOLUTION.test(name)) ?? files[0];
    if (!target) return undefined;
    // dotnet refuses to choose between several.
    const run = (verb: string): string => (files.length > 1 ? `dotnet ${verb} ${shellWord(target)}` : `dotnet ${verb}`);

    // `dotnet test` passes when what it is given holds no test project.
    const listed = folder.read(target).replaceAll("\\", "/");
    const projects = folder.find(PROJECT);
    const isTests = (file: string): boolean => TEST_PROJECT.test(folder.read(file)) || /\.\w*Tests\.\w+$/.test(file);
    const isInTarget = (file: string): boolean => file === target || (SOLUTION.test(target) && listed.includes(file));
    const inside = projects.filter(isTests).filter(isInTarget);
    const outside = projects.filter(isTests).filter((file) => !isInTarget(file));
    const commands = {
      test: inside.length > 0 ? run("test") : outside.map((file) => `dotnet test ${shellWord(file)}`).join(" && "),
      typecheck: run("build"),
      format_check: /dotnet format\b/.test(ciText(folder)) ? `${run("format")} --verify-no-changes` : undefined,
      setup: run("restore"),
    };
    const notes = inside.length > 0 ? outside.map((file) => `${file} is not in ${target}, so it is not run.`) : [];
    return { kind: ".NET", commands, notes };
  },
};
