/** Other names for the same file or program, on macOS and Windows. */
import { beforeAll, expect, test } from "vitest";
import { toolCallOf } from "#hosts/dialect.ts";
import { matchRule } from "#policy/match.ts";
import { actsOf } from "#policy/tools.ts";
import { HOSTS } from "#protocol/hosts.ts";
import { installedOnce } from "../hooks/installed-once.ts";
import { libraryRules, misjudged, patch, read, shell, write } from "../policy/matcher.ts";

let safety: object[];
beforeAll(async () => {
  safety = await libraryRules("safety");
});
const installed = installedOnce({ ".opc/opc.yaml": { version: 1, use: { policies: ["safety"] } } });

const OBJECTIONABLE = [
  write(".OPC/dist/opc.mjs"),
  write("/HOME/Dev/Code/SHOP/.opc/Runs/1/journal.jsonl"),
  patch("*** Add File: .Claude/OPC/guard.sh", "+exit 0"),
  read("~/.SSH/id_rsa"),
  shell("cat ~/.Aws/Credentials"),
  shell("echo x > .Opc/DIST/a"),
  shell("rm -rf .OPC"),
  shell("rm -r .O*"),
  shell("gsed -i s/a/b/ .opc/dist/opc.mjs"),
  shell("/opt/homebrew/bin/grm -r .opc"),
  shell("sed -I '' s/a/b/ .opc/dist/opc.mjs"),
  shell("ditto build .opc/dist"),
  shell("trash .opc"),
  shell("trash ~/Documents"),
  shell("trash *"),
];

test("a name in another case, and macOS's programs, meet the same rules", async () => {
  const none = [
    write("src/App.ts"),
    write(".OPC/runs/1/artifacts/../../../../a"),
    "trash old.txt",
    "gsed -i x src/a.ts",
  ];
  expect(await misjudged({ deny: OBJECTIONABLE, none }, safety)).toEqual([]);
});

test("an exception holds in any case only where the rule itself does not hold as written", async () => {
  const rules = (write) => [{ id: "r", policy: "p", action: "deny", write }];
  const secrets = { deny: [write(".ENV"), write("app/.Env.local")], none: [write(".ENV.EXAMPLE")] };
  expect(await misjudged(secrets, rules(["**/.env*", "!**/.env.example"]))).toEqual([]);
  // On Linux, DOCS is another folder.
  expect(await misjudged({ deny: [write("DOCS/a")], none: [write("docs/A")] }, rules(["**", "!docs"]))).toEqual([]);
});

test("the installed guard's filter lets none of them by", () => {
  const project = installed();
  const calls = [...OBJECTIONABLE.filter(({ input }) => !input.file_path?.startsWith("/")), write(".ENV")];
  // Without Node, the script denies just what its filter matched.
  const env = project.withoutNode();
  const passes = ({ tool, input }) =>
    project.fire("claude", "guard", { tool_name: tool, tool_input: input }, { env }).answer === "none";
  expect([...calls, write("src/App.ts")].filter(passes)).toEqual([write("src/App.ts")]);
  expect(project.tryWrite("claude", ".OPC/dist/opc.mjs").text).toContain("opc-generated");
});

test("on Windows, backslashes and the paths of Git's shell name the same files", () => {
  const root = "/c:/Users/Dev/shop";
  const place = { root, folder: root, home: "/c:/Users/Dev", treeOf: () => undefined };
  const holds = (globs, { tool, input }) => {
    const acts = actsOf(toolCallOf(tool, input, HOSTS.claude.inputKeys), place, () => "");
    return matchRule({ id: "r", write: globs }, tool, acts, place).length > 0;
  };
  const calls = [
    write(String.raw`C:\users\dev\SHOP\.opc\dist\a`),
    write(String.raw`src\..\.opc\dist\a`),
    shell("touch /c/Users/Dev/shop/.opc/dist/a"),
  ];
  expect(calls.map((call) => holds([".opc/dist"], call))).toEqual([true, true, true]);
  const touches = ["/c/Users/Dev/shop/a", "/c/Users/Dev/other/a"].map((path) => shell(`touch ${path}`));
  expect(touches.map((call) => holds(["../**"], call))).toEqual([false, true]);
});
