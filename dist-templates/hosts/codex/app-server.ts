/** `codex exec` skips unapproved hooks in silence and never names its model. Its app server tells both. */
import { HOSTS } from "#protocol/hosts.ts";
import { isRecord, parseJson } from "#protocol/json.ts";
import type { Readiness } from "../driver.ts";
import { PROBE_TIMEOUT_MS } from "../query.ts";

interface Hook {
  command?: string;
  enabled?: boolean;
  trustStatus?: string;
}

interface Replies {
  "account/read"?: { account: unknown; requiresOpenaiAuth?: boolean };
  "config/read"?: { config?: { model?: string | null } };
  "model/list"?: { data?: { model: string; isDefault: boolean }[] };
  "hooks/list"?: { data?: { hooks: Hook[] }[] };
}

export async function codexReadiness(program: string, root: string): Promise<Readiness> {
  const replies = await ask(program, root, {
    "account/read": {},
    "config/read": { cwd: root },
    "model/list": {},
    "hooks/list": { cwds: [root] },
  });
  const user = replies["account/read"];
  return {
    // Only `codex exec` reads CODEX_API_KEY.
    signedIn: user && Boolean(user.account || !user.requiresOpenaiAuth || process.env.CODEX_API_KEY),
    model: replies["config/read"]?.config?.model ?? replies["model/list"]?.data?.find((m) => m.isDefault)?.model,
    approval: approvalOf(replies["hooks/list"]?.data?.[0]?.hooks),
  };
}

function approvalOf(hooks: Hook[] | undefined): Readiness["approval"] {
  if (!hooks) return "unknown";
  // A project that is not trusted lists none of its hooks.
  const own = hooks.filter(({ command }) => command?.includes(HOSTS.codex.hookFolder));
  const runs = ({ enabled, trustStatus }: Hook): boolean =>
    enabled !== false && (trustStatus === "trusted" || trustStatus === "managed");
  return own.length > 0 && own.every(runs) ? "active" : "unapproved";
}

/** The server is experimental, so a reply that does not come is left out. */
async function ask(program: string, cwd: string, requests: Record<keyof Replies, object>): Promise<Replies> {
  const { execa } = await import("execa");
  const server = execa(program, ["app-server"], { cwd, stderr: "ignore", reject: false, timeout: PROBE_TIMEOUT_MS });
  const messages = [
    { id: 0, method: "initialize", params: { clientInfo: { name: "opc", version: "1" } } },
    { method: "initialized" },
    ...Object.entries(requests).map(([method, params]) => ({ id: method, method, params })),
  ];
  server.stdin.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(""));

  const replies: Record<string, unknown> = {};
  for await (const line of server) {
    const message = parseJson(line);
    if (isRecord(message) && String(message.id) in requests) replies[String(message.id)] = message.result;
    // It drops unanswered requests when its input ends.
    if (Object.keys(replies).length === Object.keys(requests).length) server.stdin.end();
  }
  return replies;
}
