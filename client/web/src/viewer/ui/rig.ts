// The card with which the user poses their own creature, and the tag on the chosen control.
import type { Vector2 } from "three";
import { type Pose, type Snapshot, placeJoint, placeRoot } from "../../client/index.js";
import type { Rig } from "../../generated/footfall/v1/rig_pb.js";
import type { Puppeteer } from "../play/puppeteer.js";
import type { Handle } from "../world/handles.js";
import { type ChannelRow, channelRow } from "./channels.js";
import { element, say } from "./page.js";

/** Where the pose has the control's joint, in model space. */
function describeJoint(pose: Pose, { control, held }: Handle): string {
  const root = placeRoot(pose);
  const atM = placeJoint(pose, control.joint ?? -1).positionM.sub(root.positionM);
  atM.applyQuaternion(root.rotation.invert());
  const [x, y, z] = atM.toArray().map((metres) => metres.toFixed(2));
  const miss = held && held.missedByM >= 0.005 ? `, ${held.missedByM.toFixed(2)} m short` : "";
  return `${held ? "Held" : "Free"} at x ${x}, y ${y}, z ${z}${miss}`;
}

export class RigCard {
  private readonly card = element("rig", HTMLDetailsElement);
  private readonly list = element("control", HTMLSelectElement);
  private readonly move = element("move", HTMLButtonElement);
  private readonly turn = element("turn", HTMLButtonElement);
  private readonly letGo = element("let-go", HTMLButtonElement);
  private readonly letGoOfAll = element("let-go-of-all", HTMLButtonElement);
  private readonly joint = element("joint", HTMLElement);
  private readonly tag = element("tag", HTMLElement);
  private rig: Rig | undefined;
  private rows: ChannelRow[] = [];

  constructor(private readonly puppeteer: Puppeteer) {
    this.list.onchange = () =>
      puppeteer.choose(this.rig?.controls.find(({ name }) => name === this.list.value));
    this.move.onclick = () => (puppeteer.mode = "translate");
    this.turn.onclick = () => (puppeteer.mode = "rotate");
    this.letGo.onclick = () => puppeteer.letGo();
    this.letGoOfAll.onclick = () => puppeteer.letGoOfAll();
  }

  /** `gizmoPx` is where the gizmo is in the picture. */
  show(now: Snapshot, gizmoPx: Vector2): void {
    const { pose, chosen, handles, mode } = this.puppeteer;
    if (this.card.hidden === !!pose) this.card.open = !!pose;
    this.card.hidden = !pose;
    this.tag.hidden = !chosen;
    if (!pose) return;
    if (pose.rig !== this.rig) this.build(pose.rig);

    const settings = now.overlays.find(({ creature }) => creature === pose.id)?.channels ?? [];
    const name = chosen?.control.name ?? "";
    if (this.list.value !== name) this.list.value = name;
    this.move.disabled = !chosen?.control.moves;
    this.turn.disabled = !chosen?.control.turns;
    this.move.ariaPressed = String(!!chosen && mode === "translate");
    this.turn.ariaPressed = String(!!chosen && mode === "rotate");
    this.letGo.disabled = !chosen?.held;
    this.letGoOfAll.disabled = settings.length === 0 && !handles.some(({ held }) => held);
    say(this.joint, chosen ? describeJoint(pose, chosen) : "Click a control, or pick it here.");
    say(this.tag, name);
    Object.assign(this.tag.style, { left: `${gizmoPx.x}px`, top: `${gizmoPx.y}px` });

    this.rows.forEach((row, index) => {
      row.show(settings.find(({ channel }) => channel === index)?.value);
    });
  }

  private build(rig: Rig): void {
    this.rig = rig;
    const settable = rig.controls.filter(({ moves, turns }) => moves || turns);
    const options = settable.map(({ name }) => new Option(name, name));
    this.list.replaceChildren(new Option("none", ""), ...options);
    this.rows = rig.channels.map((channel) =>
      channelRow(channel, (value) => this.puppeteer.setChannel(channel.name, value)),
    );
    element("channels", HTMLElement).replaceChildren(...this.rows.map((row) => row.element));
  }
}
