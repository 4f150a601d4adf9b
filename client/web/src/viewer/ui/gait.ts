// The gait diagram: a row for each leg, with a bar for each stance of the last few seconds.
import type { Snapshot } from "../../client/index.js";
import type { Rig } from "../../generated/footfall/v1/rig_pb.js";
import type { Moment } from "../world/view.js";
import { element, make } from "./page.js";

const SPAN_S = 4;
const MAX_GAP_S = 0.5; // Over a longer one, a foot may have stepped unseen.
const ROW_PX = 14;
const KEPT_END_LETTERS = 10;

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

/** A name that does not fit loses its middle, since either end may tell the legs apart. */
function legLabel(name: string): HTMLElement {
  const label = make("div");
  const [start, end] = [name.slice(0, -KEPT_END_LETTERS), name.slice(-KEPT_END_LETTERS)];
  label.append(make("span", start), make("span", end));
  label.title = name;
  label.style.lineHeight = `${ROW_PX}px`;
  return label;
}

export class GaitDiagram {
  private readonly canvas = element("gait", HTMLCanvasElement);
  private rig: Rig | undefined;

  show({ timeline, now, followed }: Moment): void {
    const { canvas } = this;
    if (followed?.rig !== this.rig) this.listLegs(followed?.rig);
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const pen = canvas.getContext("2d");
    if (!pen || !followed) return;
    pen.scale(devicePixelRatio, devicePixelRatio);

    const snapshots = timeline.covering(now.timeS - SPAN_S, now.timeS);
    const xOf = (timeS: number): number =>
      canvas.clientWidth * (1 - Math.min(Math.max(now.timeS - timeS, 0), SPAN_S) / SPAN_S);
    followed.rig.soles.forEach(({ ball }, leg) => {
      const bar = (fromS: number, toS: number, color: string): void => {
        pen.fillStyle = color;
        pen.beginPath();
        pen.roundRect(xOf(fromS), ROW_PX * leg + 2, xOf(toS) - xOf(fromS), ROW_PX - 4, 3);
        pen.fill();
      };
      bar(now.timeS - SPAN_S, now.timeS, "#25302b12");
      for (const [fromS, toS] of stances(snapshots, followed.id, leg)) {
        bar(fromS, toS, (ball?.x ?? 0) > 0 ? "#d9692a" : "#3d7a86");
      }
    });
  }

  private listLegs(rig: Rig | undefined): void {
    this.rig = rig;
    const labels = rig?.spec?.legs.map(({ joints }) => legLabel(joints.at(-1) ?? "")) ?? [];
    element("legs", HTMLElement).replaceChildren(...labels);
    this.canvas.style.height = `${ROW_PX * labels.length}px`;
  }
}
