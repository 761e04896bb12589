import type { RunStart } from "#protocol/base.ts";
import type { CommandResult } from "#protocol/effects.ts";

/** A pass of a command with `reuse`. It stands if no file has been touched since `quietSince`. */
export interface EarlierPass {
  result: CommandResult;
  quietSince: number;
}

/** What a runtime effect needs to know of its run. */
export interface EffectContext {
  /** The project root. An effect with a `tree` works there instead. */
  root: string;
  run: string;
  /** The run's folder, for logs and patches. */
  folder: string;
  /** `run.dir`. */
  artifacts: string;
  /** The snapshot that `since: run` measures from. */
  base: string;
  start?: RunStart;
  /** `base` of opc.yaml. */
  trunk?: string;
  /** Some agent answers came from a scenario, so reviews leave no evidence. */
  scripted: boolean;
  /** A var was replaced for this run, so no pass is evidence. */
  varsReplaced?: boolean;
  /** The credentials that the run has met, to be redacted from further output. */
  secrets?: readonly string[];
  /** The findings whose records in `.opc/accepted/` this run honours. */
  acceptedIds?: ReadonlySet<string>;
  /** The pass with this `reuseKey`, unless the run has done something since that could change it. */
  earlierPass?(key: string): EarlierPass | undefined;
  /** `OPC_CHANGED` and `OPC_BASE`. */
  changeEnv?: Record<string, string>;
  /** Aborted on Ctrl-C or `opc stop`: end what was started, and reject. */
  signal: AbortSignal;
  /** Told of each process group that the effect starts, so that recovery can end it after a crash. */
  onSpawn(pid: number): void;
}
