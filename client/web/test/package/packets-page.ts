// Runs in a page of the gateway's. It watches one world by poses and by packets, and compares them.
import { type Pose, Watcher, placeJoint } from "../../src/client/index.js";
import { Core } from "../../src/core/core.js";
import { type Event, EventType } from "../../src/generated/footfall/v1/tick_pb.js";

const SETTLE_S = 1;
const SPAN_S = 5;
const PICTURES = 40;

declare global {
  interface Window {
    /** Waits for the next few seconds of the world. */
    compare(): Promise<Comparison>;
  }
}

export interface Comparison {
  followsByPackets: boolean;
  /** Of the joints of legs, in the world, in rising order. */
  errorsM: number[];
  /** How often a creature was in the poses and not in the packets. */
  absences: number;
  /** The packets' bytes for each byte of the poses. */
  byteShare: number;
  /** The server's plants, and how many of them the follower gave exactly once. */
  plants: { all: number; matched: number };
  hasStimuliAndOverlays: boolean;
}

async function until(holds: () => boolean): Promise<void> {
  while (!holds()) await new Promise((resolve) => setTimeout(resolve, 50));
}

async function watchBothWays(): Promise<[byPoses: Watcher, byPackets: Watcher]> {
  const core = await Core.load("/footfall.wasm");
  const interest = { overlays: { footholds: true } };
  return [
    new Watcher(location.origin, "demo", interest),
    new Watcher(location.origin, "demo", interest, undefined, { core }),
  ];
}

function legErrorsM(truth: Pose, shown: Pose): number[] {
  const names = truth.rig.spec?.legs.flatMap(({ joints }) => joints) ?? [];
  return names.map((name) => {
    const joint = truth.rig.skeleton?.joints.findIndex((each) => each.name === name) ?? -1;
    return placeJoint(truth, joint).positionM.distanceTo(placeJoint(shown, joint).positionM);
  });
}

function matchPlants(truth: Event[], shown: Event[]): Comparison["plants"] {
  const plants = truth.filter(({ type }) => type === EventType.PLANT);
  const isSame = (a: Event, b: Event): boolean =>
    a.type === b.type &&
    a.creature === b.creature &&
    a.leg === b.leg &&
    Math.abs(a.timeS - b.timeS) < 0.04;
  const matched = plants.filter((a) => shown.filter((b) => isSame(a, b)).length === 1);
  return { all: plants.length, matched: matched.length };
}

const watchers = watchBothWays();

window.compare = async () => {
  const both = await watchers;
  const [byPoses, byPackets] = both;
  const reach = (timeS: number): Promise<void> =>
    until(() => both.every(({ timeline }) => timeline.endS > timeS));
  await reach(byPoses.timeline.endS + SETTLE_S);
  const fromS = byPoses.timeline.endS + SETTLE_S;
  await reach(fromS);
  const [poseBytes, packetBytes] = [byPoses.totals.poseBytes, byPackets.totals.poseBytes];
  const toS = fromS + SPAN_S;
  await reach(toS + SETTLE_S);
  const byteShare =
    (byPackets.totals.poseBytes - packetBytes) / (byPoses.totals.poseBytes - poseBytes);

  const errorsM: number[] = [];
  let absences = 0;
  const { timeline } = byPackets;
  for (let picture = 0; picture < PICTURES; picture++) {
    const shown = timeline.snapshots[timeline.indexAt(fromS + (SPAN_S * picture) / PICTURES)];
    for (const [id, truth] of byPoses.timeline.sample(shown?.timeS ?? 0)?.poses ?? []) {
      const pose = shown?.poses.get(id);
      if (pose) errorsM.push(...legErrorsM(truth, pose));
      else absences++;
    }
  }
  const last = timeline.snapshots.at(-1);
  return {
    followsByPackets: byPackets.followsByPackets,
    errorsM: errorsM.sort((a, b) => a - b),
    absences,
    byteShare,
    plants: matchPlants(
      byPoses.timeline.eventsBetween(fromS, toS),
      timeline.eventsBetween(fromS - SETTLE_S, toS + SETTLE_S),
    ),
    hasStimuliAndOverlays: !!last?.stimuli.size && !!last.overlays[0]?.footholds.length,
  };
};
