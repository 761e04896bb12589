import { isTool, SERVERLESS_MCP_PREFIXES } from "#policy/tools.ts";
import { HOSTS, type HostId } from "#protocol/hosts.ts";
import type { Rule } from "#protocol/rule.ts";
import { hostCannotEnforce } from "../../diagnostics/catalogue/policies.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { PolicyRule } from "../../resolve/model.ts";
import { spanOf } from "./keys.ts";

interface Limit {
  key: keyof Rule;
  applies(stated: PolicyRule, host: HostId): boolean;
  lack: string;
  instead: string;
}

const isMcp = (pattern: string): boolean =>
  ["mcp__", "*", ...SERVERLESS_MCP_PREFIXES].some((start) => pattern.startsWith(start));

const LIMITS: Limit[] = [
  {
    key: "action",
    // The library's rules are written with this in mind, and say so.
    applies: ({ rule, origin }, host) => rule.action === "ask" && origin !== "library" && !HOSTS[host].canAsk,
    lack: "ask a person",
    instead: "denies the call and has the agent hand it to the person",
  },
  {
    key: "action",
    applies: ({ rule }, host) => rule.action === "warn" && !rule.event && !HOSTS[host].passesWarnings,
    lack: "be relied on to pass a warning to the agent",
    instead: "may go unheard",
  },
  {
    key: "event",
    applies: ({ rule }, host) => rule.event === "stop" && !HOSTS[host].holdsStops,
    lack: "keep a turn from ending",
    instead: "does not apply",
  },
  {
    key: "action",
    applies: ({ rule }, host) => rule.action === "holder-only" && !HOSTS[host].chatVariable,
    lack: "tell one chat from another without OPC_ACTOR",
    instead: "only warns",
  },
  {
    key: "tool",
    applies: ({ rule }, host) => {
      const { tools, showsEveryTool } = HOSTS[host];
      const isSeen = (pattern: string): boolean =>
        showsEveryTool || Object.keys(tools).some((tool) => isTool(pattern, tool));
      return rule.tool?.every((pattern) => !isMcp(pattern) && !isSeen(pattern)) ?? false;
    },
    lack: "be relied on to show this tool to a hook",
    instead: "may never apply",
  },
  {
    key: "tool",
    applies: ({ rule }, host) =>
      HOSTS[host].serverlessMcpPrefix !== undefined && /^mcp__[^*]/m.test(rule.tool?.join("\n") ?? ""),
    lack: "say which MCP server a tool belongs to",
    instead: "goes by the tool's own name, and cannot cover a whole server",
  },
];

export function* checkHosts(stated: PolicyRule, chosen: readonly HostId[]): Iterable<Diagnostic> {
  for (const { key, applies, lack, instead } of LIMITS) {
    const hosts = chosen.filter((host) => applies(stated, host)).map((host) => HOSTS[host].title);
    if (hosts.length > 0) yield hostCannotEnforce(spanOf(stated, key), { rule: stated.rule.id, hosts, lack, instead });
  }
}
