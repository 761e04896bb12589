/** `model` and `effort`, on a role or in the place of a role's own. */

import { HOST_IDS, HOSTS } from "#protocol/hosts.ts";
import type { RoleSettings } from "#protocol/manifest.ts";
import { get, type Node, type ScalarNode, scalarOf } from "../load/node.ts";

const CLAUDE_MODEL = /^(haiku|sonnet|opus|fable)|claude|anthropic/i;
/** What subagent files write for the host's own choice. */
const NO_CHOICE = /^(inherit|default|)$/i;

/** A name for each host, or one name: Claude's names are for Claude Code alone, and any other is for every host. */
export function modelsOf(node: Node | undefined, read: (scalar: ScalarNode) => string): RoleSettings["model"] {
  const models = HOST_IDS.flatMap((host) => {
    const scalar = scalarOf(get(node, host) ?? node);
    const name = scalar ? read(scalar).trim() : "";
    const isAnotherHosts = scalar === node && CLAUDE_MODEL.test(name) && host !== HOSTS.claude.id;
    return NO_CHOICE.test(name) || isAnotherHosts ? [] : [[host, name]];
  });
  return models.length > 0 ? Object.fromEntries(models) : undefined;
}
