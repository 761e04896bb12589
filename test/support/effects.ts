import { onTestFinished, vi } from "vitest";
import { perform } from "#runtime/effects/perform.ts";
import { chooseBase } from "#workspace/change/base.ts";
import { takeSnapshot } from "#workspace/git/snapshot.ts";
import { contextAt } from "./effect-context.ts";
import { folder } from "./project.ts";

/** A sandbox in which effects are performed in this process, under the sandbox's own home. */
export function stage(files = {}, options?) {
  const box = folder(files, options);
  for (const name of Object.keys(process.env)) {
    if (/^(npm_config_|pip_|uv_|xdg_|git_|codex_|virtual_env$)/i.test(name)) vi.stubEnv(name, undefined);
  }
  for (const [name, value] of Object.entries(box.env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  return Object.assign(box, effectsAt(box.root));
}

export function effectsAt(root) {
  const context = contextAt(root);
  let tickets = 0;
  const act = (kind, fields = {}) => perform({ kind, ticket: `t${++tickets}`, address: "step", ...fields }, context);
  const must = async (kind, fields?) => {
    const answer = await act(kind, fields);
    if ("error" in answer) throw new Error(answer.error);
    return answer;
  };
  return {
    context,
    act,
    snapshot: (tree?) => takeSnapshot(root, tree),
    async begin(request) {
      return Object.assign(context, { trunk: request.trunk, notices: undefined }, await chooseBase(root, request));
    },
    /** The change, as "STATUS PATH" lines. */
    async changed(since = "head") {
      const { files } = await must("change", { since, globs: [], patch: false });
      return files.map(({ status, path }) => `${status} ${path}`);
    },
    scan: async (scan, options = {}) => (await must("scan", { scan, options, since: "head" })).findings,
    command: (command, fields = {}) =>
      act("command", { command, env: {}, timeoutMs: 150_000, repeatable: true, ...fields }),
  };
}

export const locations = (findings) => findings.map(({ location }) => location);
