// Takes the user's own creature in hand: one chosen control follows the gizmo.
import {
  type Hold,
  type Playback,
  type Pose,
  type Snapshot,
  placeRoot,
} from "../../client/index.js";
import type { Channel, Control } from "../../generated/footfall/v1/controls_pb.js";
import type { Gizmo, GizmoMode } from "../world/gizmo.js";
import { type Handle, handlesOf } from "../world/handles.js";
import type { Pilot } from "./pilot.js";

const ECHO_S = 0.5; // For this long after a drag, frames may show the control where it was.

export class Puppeteer {
  /** The user's creature, while it is followed and its controls are shown. */
  pose: Pose | undefined;
  /** All of its controls. */
  handles: Handle[] = [];
  mode: GizmoMode = "translate";
  private control: Control | undefined;
  private draggedAtS = -Infinity;

  constructor(
    private readonly pilot: Pilot,
    private readonly gizmo: Gizmo,
    private readonly playback: Playback,
  ) {
    gizmo.onDrag = (mode, { positionM, rotation }) => {
      const { x, y, z, w } = rotation;
      this.hold(
        mode === "rotate" ? { rotation: { x, y, z, w } } : { positionM: { ...positionM } },
      );
    };
  }

  get chosen(): Handle | undefined {
    return this.handles.find(({ control }) => control === this.control);
  }

  choose(control: Control | undefined): void {
    this.control = control?.moves || control?.turns ? control : undefined;
    this.mode = control?.moves ? "translate" : "rotate";
    this.draggedAtS = -Infinity;
  }

  /** Call before each picture. */
  follow(pose: Pose | undefined, now: Snapshot): void {
    this.pose = pose?.id === this.pilot.creature ? pose : undefined;
    this.handles = this.pose ? handlesOf(this.pose, now) : [];
    const { chosen } = this;
    const awaitsEcho = this.gizmo.dragging || now.timeS < this.draggedAtS + ECHO_S;
    if (!this.pose || !chosen) return this.gizmo.hide();
    this.gizmo.show(this.mode, placeRoot(this.pose), awaitsEcho ? undefined : chosen);
  }

  /** Of the chosen control, and of the channels that belong with it. */
  letGo(): void {
    const { pose, control } = this;
    if (!pose || !control) return;
    const index = pose.rig.controls.indexOf(control);
    this.release([control], pose.rig.channels.filter((channel) => channel.control === index));
  }

  letGoOfAll(): void {
    const held = this.handles.flatMap(({ control, held }) => (held ? control : []));
    this.release(held, this.pose?.rig.channels ?? []);
  }

  setChannel(name: string, value?: number): void {
    if (!this.pose) return;
    this.pilot.player?.setChannel(this.pose.id, name, value);
    this.playback.goLive();
  }

  /** A switch holds its limb's pose until it is unset, whatever controls are released. */
  private release(controls: Control[], channels: Channel[]): void {
    if (!this.pose) return;
    const input = {
      id: this.pose.id,
      channels: channels.map(({ name }) => ({ name })),
      controls: controls.map(({ name }) => ({ name, weight: 0 })),
    };
    this.draggedAtS = -Infinity;
    this.pilot.player?.send({ creatures: [input] });
    this.playback.goLive();
  }

  private hold(hold: Hold): void {
    const { pose, control, playback } = this;
    if (!pose || !control) return;
    this.pilot.player?.hold(pose.id, control.name, hold);
    playback.goLive();
    this.draggedAtS = playback.timeline.endS;
  }
}
