import { openFleet, withRemote } from "#fleet/fleet.ts";
import { Capture } from "#fleet/state/capture.ts";
import { cardOf } from "#fleet/state/card.ts";
import { queuedCheckpoint } from "#fleet/state/checkpoint.ts";
import { StateRemote, type StoredRun } from "#fleet/state/remote.ts";
import { pushAll } from "#fleet/submit.ts";
import { openRun } from "#runtime/runs/open.ts";
import { newRunId } from "#runtime/runs/store.ts";
import { takeSnapshot } from "#workspace/git/snapshot.ts";
import { Team } from "../fleet/support.ts";
import { type Figure, ratio } from "./measure.ts";

const ROUNDS = 11;
const FLOW = { ".opc/flows/one.yaml": { steps: [{ agent: "coder" }] } };

const fleetOf = (team) => openFleet(team.root, { state: team.state, caps: {}, schedules: [] });

/** Gives a job that stores one more checkpoint, with an edited file and a new snapshot, as after an agent's call. */
async function checkpoints(team, remotes) {
  const { repository } = await fleetOf(team);
  const workflow = JSON.parse(team.read(".opc/dist/manifest.json")).workflows.one;
  const run = await openRun(team.root, {
    workflow,
    source: team.read(`.opc/dist/${workflow.script}`),
    inputs: {},
    mode: { way: "headless" },
  });
  const snapshots = [];
  for (let round = 0; round <= ROUNDS; round++) {
    team.write("src/0/0.txt", `round ${round}\n`);
    snapshots.push(await takeSnapshot(team.root));
  }
  const remote = new StateRemote(team.state, { project: repository, lender: repository.commonDir });
  remotes.push(remote);
  const capture = new Capture(run, remote);
  let stored: StoredRun;
  return async () => {
    const text = snapshots.shift();
    team.write("src/0/0.txt", text);
    await run.record(() => [{ type: "noted", text, actor: "bench" }]);
    stored = await capture.push(stored, () => ({ epoch: 1, card: cardOf(run), inbox: [], attempts: 0 }));
  };
}

async function queue(team, runs) {
  const drafts = Array.from({ length: runs }, (_, index) => {
    const card = {
      run: newRunId(new Date(index)),
      name: "one",
      kind: "flow",
      subject: `S-${index}`,
      batch: "bench",
      workflow: "w",
    };
    return { checkpoint: queuedCheckpoint(card, { commit: "", prefix: "", inputs: {} }) };
  });
  await withRemote(await fleetOf(team), (remote) => pushAll(remote, drafts));
}

export default async function measure(): Promise<Figure[]> {
  const files = (count) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [`src/${Math.floor(n / 100)}/${n}.txt`, `${n}\n`]));
  const [small, large] = [200, 20_000].map((count) => new Team({ ...FLOW, ...files(count) }));
  const remotes = [];
  try {
    const checkpoint = await ratio(await checkpoints(large, remotes), await checkpoints(small, remotes), ROUNDS);
    await queue(small, 99);
    await queue(large, 999);
    const status = await ratio(
      () => large.must("fleet", "status"),
      () => small.must("fleet", "status"),
      5,
    );
    return [
      { name: "a checkpoint with 20,000 files, against 200", value: checkpoint, unit: "x", atMost: 3 },
      { name: "opc fleet status on 1,000 runs, against 100", value: status, unit: "x", atMost: 12 },
    ];
  } finally {
    for (const remote of remotes) remote.close();
    small.remove();
    large.remove();
  }
}
