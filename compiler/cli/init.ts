import type { Reply } from "#cli/program.ts";
import { HOST_IDS, HOSTS, type HostId } from "#protocol/hosts.ts";
import { plain } from "#system/terminal.ts";
import { render } from "../emit/templates.ts";
import { CHECKS, VARS } from "../init/ecosystem.ts";
import { describeLinterEdit } from "../init/linters.ts";
import { startProject } from "../init/start-project.ts";

const titlesOf = (hosts: HostId[]): string[] => hosts.map((id) => HOSTS[id].title);

export async function init(root: string): Promise<Reply> {
  const { kinds, commands, notes, hosts, files, linters, outer } = await startProject(root);
  const list = (words: string[], type: Intl.ListFormatType): string =>
    new Intl.ListFormat("en", { type }).format(words);
  const text = render("init/next-steps.txt", {
    kinds: plain(list(kinds, "conjunction")),
    commands: VARS.flatMap((name) => (commands[name] ? plain(`${`${name}:`.padEnd(14)}${commands[name]}`) : [])),
    unset: list(
      CHECKS.filter((name) => name !== "test" && !commands[name]),
      "disjunction",
    ),
    notes: notes.map((note) => plain(note)),
    hosts: list(titlesOf(hosts), "conjunction"),
    otherHosts: list(titlesOf(HOST_IDS.filter((id) => !hosts.includes(id))), "disjunction"),
    hasTest: Boolean(commands.test),
    linters: linters.map(describeLinterEdit),
    outer: plain(outer ?? ""),
  });
  return { value: { kinds, vars: commands, notes, hosts, files, linters }, text };
}
