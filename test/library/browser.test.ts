/** `ux` and `reproduce-design` on a real server and page. Only the agents and the person are scripted. */
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BROWSER, offlineBrowser } from "#support/browser.ts";
import { OPC } from "#support/sandbox.ts";
import { builtOnce } from "../runtime/support.ts";
import { promptOf } from "./prompt-of.ts";

// It reads the page once, so only a service that is started again shows a fix.
const SERVER = `
  import { readFileSync } from "node:fs";
  import { createServer } from "node:http";
  const page = readFileSync("index.html");
  createServer((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(page)).listen(process.env.PORT, "127.0.0.1");
`;
const pageOf = (colour, more = "") =>
  `<!doctype html><meta charset="utf-8"><h1 style="color: ${colour}">Your list</h1>${more}`;

describe.skipIf(!BROWSER)("in Chromium", () => {
  const vars = { test: "true", lint: "true", typecheck: "true", serve: "node server.mjs" };
  const newClone = builtOnce({
    ".opc/opc.yaml": { version: 1, hosts: ["claude"], use: { flows: ["ux", "reproduce-design"] }, vars },
    "server.mjs": SERVER,
    "index.html": pageOf("#ccc"),
  });
  /** The clone's own runtime has no browser code, and finds the package on the PATH. */
  function withPackage() {
    const project = newClone();
    project.addProgram("opc", `exec node "${OPC}" "$@"`);
    Object.assign(project.env, offlineBrowser(project));
    return project;
  }

  test("ux has what the browser measures fixed, and then what code grades", async () => {
    const project = withPackage();
    const observers = ["new-user", "active-user", "churned-user"].map((name, index) => [
      `observers[${index}]/use`,
      [[{ flag: "no-empty-state", stage: "opening", seen: "Nothing says how to begin." }], []].map((flags) => ({
        output: {
          flags,
          trust: [],
          friction: [],
          fit: "at",
          reasoning: "I could see my list at once, and I would come back.",
        },
        write: { [`$OPC_ARTIFACTS/${name}/log.txt`]: `Round with ${flags.length}` },
      })),
    ]);
    const fixes = [pageOf("#111"), pageOf("#111", "<p>Add your first item.</p>")];
    const answers = {
      ...Object.fromEntries(observers),
      "mend/implement": fixes.map((page) => ({ write: { "index.html": page } })),
    };

    const state = project.json(["run", "ux", "Keep a list", "-i", "tier=delightful", ...project.scenario(answers)]);

    expect(state).toMatchObject({ status: "done", result: { rounds: 2, flags: [], gone: ["no-empty-state"] } });
    expect(await promptOf(project, "mend/implement")).toMatch(
      /has a contrast of 1.6:1, and needs 3:1.*Nothing says how to begin/s,
    );
  });

  test("reproduce-design builds to the picture of a mock that was approved", async () => {
    const project = withPackage();
    const rules = "object in-place create words switch lightest empty hero tokens"
      .split(" ")
      .map((rule) => ({ rule, broken: false, seen: "Fine" }));
    const answers = {
      "mock/draw": { write: { "$OPC_ARTIFACTS/mock.html": pageOf("#00c") } },
      "mock/visual/judge": { output: { rules } },
      "mock/approve": "approve",
      spec: {
        output: {
          layout: "One column",
          colours: [{ use: "Heading", value: "#00c" }],
          type: [],
          regions: [{ name: "Heading", place: "Top", content: "Your list", style: "Blue" }],
        },
      },
      "build/implement": [pageOf("#00c", "<p>🎉 2 webhooks</p>"), pageOf("#00c")].map((page) => ({
        write: { "index.html": page },
      })),
      "visual/judge": { output: { rules } },
      compare: { output: { score: 5, differences: [], rubric: [] } },
    };

    const { status, result } = project.json(["run", "reproduce-design", "A list", ...project.scenario(answers)]);

    expect(status).toBe("done");
    expect(await promptOf(project, "build/implement")).toMatch(/the emoji 🎉.*"webhook"/s);
    const built = result.screenshots.find((file) => file.endsWith("-1440.png"));
    expect(await promptOf(project, "compare")).toContain(
      `The reference: ${result.reference}\nThe page as built: ${built}`,
    );
    expect(built).not.toBe(result.reference);
    expect(readFileSync(built).equals(readFileSync(result.reference))).toBe(true);
  });
});
