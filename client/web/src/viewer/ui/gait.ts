// The gait diagram: a row for each leg, with a bar for each stance of the last few seconds.
import type { Snapshot } from "../../client/index.js";
import type { Moment } from "../world/view.js";

const SPAN_S = 4;
const MAX_GAP_S = 0.5; // Over a longer one, a foot may have stepped unseen.
const ROW_PX = 14;
const LABEL_PX = 84;

function stances(snapshots: Snapshot[], creature: bigint, leg: number): [number, number][] {
  const found: [fromS: number, toS: number][] = [];
  let wasPlanted = false;
  for (const { timeS, poses } of snapshots) {
    const planted = (((poses.get(creature)?.plantedLegs ?? 0) >> leg) & 1) === 1;
    const last = found.at(-1);
    if (wasPlanted && last && timeS - last[1] <= MAX_GAP_S) last[1] = timeS;
    else if (planted) found.push([timeS, timeS]);
    wasPlanted = planted;
  }
  return found;
}

export function drawGait(canvas: HTMLCanvasElement, { timeline, now, followed }: Moment): void {
  const legs = followed?.rig.spec?.legs ?? [];
  canvas.style.height = `${ROW_PX * legs.length}px`;
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d");
  if (!pen || !followed) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "10px system-ui, sans-serif";
  pen.textBaseline = "middle";

  const snapshots = timeline.covering(now.timeS - SPAN_S, now.timeS);
  const xOf = (timeS: number): number => {
    const age = Math.min(Math.max(now.timeS - timeS, 0), SPAN_S) / SPAN_S;
    return canvas.clientWidth - age * (canvas.clientWidth - LABEL_PX);
  };
  legs.forEach(({ joints }, leg) => {
    const bar = (fromS: number, toS: number, color: string): void => {
      pen.fillStyle = color;
      pen.beginPath();
      pen.roundRect(xOf(fromS), ROW_PX * leg + 2, xOf(toS) - xOf(fromS), ROW_PX - 4, 3);
      pen.fill();
    };
    pen.fillStyle = "#5f6d66";
    pen.fillText((joints.at(-1) ?? "").slice(-16), 0, ROW_PX * (leg + 0.5), LABEL_PX - 6);
    bar(now.timeS - SPAN_S, now.timeS, "#25302b12");
    const isLeft = (followed.rig.soles[leg]?.ball?.x ?? 0) > 0;
    for (const [fromS, toS] of stances(snapshots, followed.id, leg)) {
      bar(fromS, toS, isLeft ? "#d9692a" : "#3d7a86");
    }
  });
}
