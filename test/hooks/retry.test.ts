import { expect, test } from "vitest";
import { installedOnce } from "./installed-once.ts";

const installed = installedOnce({
  ".opc/gates/safe.yaml": { security: true, checks: [{ run: "false" }] },
  ".opc/flows/secure.yaml": { steps: [{ gate: "safe" }] },
  ".opc/flows/routine.yaml": { steps: [{ run: "false" }] },
});

test("a retry is judged by the run of the chat that asks, which is the one that it would act on", () => {
  const project = installed();
  const inChat = (chat) => ({ env: { CLAUDECODE: "1", CLAUDE_CODE_SESSION_ID: chat } });
  const secure = project.json(["start", "secure"], inChat("first")).run;
  project.json(["start", "routine"], inChat("second"));
  const answers = ["first", "second"].map((chat) => project.tryShell("claude", "opc decide retry", { chat }).answer);

  expect(answers).toEqual(["ask", "none"]);
  expect(project.json(["decide", "retry"], inChat("first")).run).toBe(secure);
});
