/** `model` and `effort`, on a role or in the place of a role's own. */
import type { ModelChoice } from "#protocol/effects.ts";
import { HOST_IDS, HOSTS } from "#protocol/hosts.ts";
import { digest } from "#system/digest.ts";
import { get, type Node, type ScalarNode, scalarOf } from "../load/node.ts";
import { constantText } from "./constants.ts";
import type { Context } from "./context.ts";

const CLAUDE_MODEL = /^(haiku|sonnet|opus|fable)|claude|anthropic/i;
/** What subagent files write for the host's own choice. */
const NO_CHOICE = /^(inherit|default|)$/i;

/** A name for each host, or one name: Claude's names are for Claude Code alone, and any other is for `modelHosts`. */
export function modelsOf(
  context: Context,
  node: Node | undefined,
  read: (scalar: ScalarNode) => string,
): ModelChoice["model"] {
  const models = HOST_IDS.flatMap((host) => {
    const scalar = scalarOf(get(node, host) ?? node);
    const name = scalar ? read(scalar).trim() : "";
    const isAnotherHosts =
      scalar === node && (CLAUDE_MODEL.test(name) ? host !== HOSTS.claude.id : !context.modelHosts.has(host));
    return NO_CHOICE.test(name) || isAnotherHosts ? [] : [[host, name]];
  });
  return models.length > 0 ? Object.fromEntries(models) : undefined;
}

/** Of a step, a fixer or a review. Both keys can insert vars, and an empty one leaves the role's. */
export function modelChoiceOf(context: Context, node: Node): ModelChoice | undefined {
  const model = modelsOf(context, get(node, "model"), (scalar) => constantText(context, scalar));
  const written = scalarOf(get(node, "effort"));
  const effort = (written && constantText(context, written).trim()) || undefined;
  if (!model && !effort) return undefined;
  return { id: digest(JSON.stringify([model, effort])).slice(0, 6), model, effort };
}
