// The side panel: the connection, the creature that is followed, and what to show.
import type { LinkState, Pose, Snapshot, Watcher } from "../../client/index.js";
import type { GatewayModel } from "../../generated/footfall/v1/gateway_pb.js";
import { Gait } from "../../generated/footfall/v1/tick_pb.js";
import type { Catalog } from "../catalog.js";
import type { Pilot } from "../play/pilot.js";
import type { Layers, Moment } from "../world/view.js";
import { element, make, say } from "./page.js";

const SPEED_WINDOW_S = 0.25;

function describeLink(state: LinkState, { timeline, totals, followsByPackets }: Watcher): string {
  if (state.kind === "retrying") return `Disconnected: ${state.reason}. Trying again…`;
  if (state.kind === "ended") return `Disconnected: ${state.reason}.`;
  if (state.kind === "connecting") return "Connecting…";
  const count = timeline.snapshots.at(-1)?.poses.size ?? 0;
  if (count === 0) return "Connected. Nobody is here yet.";
  const bytes = (totals.poseBytes / totals.poses).toFixed(0);
  return `Connected · ${count} in view · ${bytes} B/pose${followsByPackets ? " by packets" : ""}`;
}

function describeMotion({ timeline, now }: Moment, pose: Pose): string {
  const before = timeline.snapshots[timeline.indexAt(now.timeS - SPEED_WINDOW_S)] ?? now;
  const wasM = before.poses.get(pose.id)?.root.positionM ?? pose.root.positionM;
  const speedMps = wasM.distanceTo(pose.root.positionM) / (now.timeS - before.timeS) || 0;
  if (speedMps < 0.05 * pose.rig.legLength * pose.scale) return "standing";
  const gait = pose.gait === Gait.UNSPECIFIED ? "moving" : Gait[pose.gait].toLowerCase();
  return `${gait} at ${speedMps.toFixed(1)} m/s`;
}

export class Panel {
  /** The creature that the user last chose. */
  chosen: bigint | undefined;
  private readonly status = element("status", HTMLElement);
  private readonly follow = element("follow", HTMLSelectElement);
  private readonly motion = element("motion", HTMLElement);
  private readonly place = element("place", HTMLElement);
  private readonly overlays = element("overlays", HTMLElement);
  private readonly leave = element("leave", HTMLButtonElement);
  private models: readonly GatewayModel[] | undefined;
  private buttons = new Map<bigint, HTMLButtonElement>();
  private roster = "";

  constructor(
    private readonly catalog: Catalog,
    private readonly pilot: Pilot,
    onLayers: (layers: Layers) => void,
  ) {
    this.follow.onchange = () => (this.chosen = BigInt(this.follow.value));
    this.overlays.onchange = () => onLayers(this.layers);
    this.leave.onclick = () => pilot.leave();
    this.listModels(catalog.models);
  }

  get layers(): Layers {
    const on = (name: string): boolean => !!this.overlays.querySelector(`[name=${name}]:checked`);
    return {
      footprints: on("footprints"),
      skeleton: on("skeleton"),
      gaze: on("gaze"),
      footholds: on("footholds"),
      probes: on("probes"),
      cones: on("cones"),
      effectors: on("effectors"),
      controls: on("controls"),
      fk: on("fk"),
    };
  }

  showLink(watcher: Watcher): void {
    this.status.dataset.state = watcher.state.kind;
    say(this.status, describeLink(watcher.state, watcher));
  }

  show(moment: Moment): void {
    const { followed } = moment;
    if (this.models !== this.catalog.models) this.listModels(this.catalog.models);
    this.listCreatures(moment.now, followed);
    const [x, y, z] = followed?.root.positionM.toArray().map((metres) => metres.toFixed(1)) ?? [];
    say(this.motion, followed ? describeMotion(moment, followed) : "");
    say(this.place, followed ? `x ${x}, y ${y}, z ${z}` : "");
    const { model } = this.pilot;
    for (const [rig, button] of this.buttons) button.ariaPressed = String(rig === model?.rig);
    this.leave.disabled = !model;
  }

  private listModels(models: readonly GatewayModel[]): void {
    this.models = models;
    this.roster = "";
    this.buttons = new Map(models.map((model) => [model.rig, this.modelButton(model)]));
    element("models", HTMLElement).replaceChildren(...this.buttons.values());
    for (const id of ["play", "stick"]) element(id, HTMLElement).hidden = models.length === 0;
  }

  private modelButton(model: GatewayModel): HTMLButtonElement {
    const button = make("button", model.name);
    const { pilot } = this;
    button.onclick = () => (pilot.model?.rig === model.rig ? pilot.leave() : pilot.walkAs(model));
    return button;
  }

  private listCreatures({ poses }: Snapshot, followed: Pose | undefined): void {
    const own = this.pilot.creature;
    const roster = [followed?.id, own, ...poses.keys()].join();
    if (roster === this.roster) return;
    this.roster = roster;
    const options = [...poses.values()].map(({ id, rig }) => {
      const name = this.catalog.modelOf(rig.id)?.name ?? "creature";
      const label = `${name} ${id}${id === own ? " (you)" : ""}`;
      return new Option(label, String(id), false, id === followed?.id);
    });
    this.follow.replaceChildren(...options);
  }
}
