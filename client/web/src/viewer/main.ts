// The viewer: watches one world, draws it, and lets the user walk in it.
import { Vector2 } from "three";
import { type LinkState, Playback, type Pose, Watcher } from "../client/index.js";
import type { Core } from "../core/core.js";
import type { GatewayIndex } from "../generated/footfall/v1/gateway_pb.js";
import { Catalog, fetchIndex } from "./catalog.js";
import { fetchCore } from "./core.js";
import { gateway } from "./gateway.js";
import { Pilot } from "./play/pilot.js";
import { Puppeteer } from "./play/puppeteer.js";
import { foldCardsToFit } from "./ui/cards.js";
import { GaitDiagram } from "./ui/gait.js";
import { MoveButtons } from "./ui/moves.js";
import { element, say, showError } from "./ui/page.js";
import { Panel } from "./ui/panel.js";
import { RigCard } from "./ui/rig.js";
import { Transport } from "./ui/transport.js";
import { type Layers, View } from "./world/view.js";
import { Wardrobe } from "./world/wardrobe.js";

const CLICK_SLACK_PX = 4; // Further than this is a drag of the camera.

function onClick(canvas: HTMLCanvasElement, act: (pointPx: Vector2) => void): void {
  let downPx: Vector2 | undefined;
  const pointOf = ({ offsetX, offsetY }: PointerEvent): Vector2 => new Vector2(offsetX, offsetY);
  canvas.onpointerdown = (event) => {
    downPx = event.isPrimary && event.button === 0 ? pointOf(event) : undefined;
  };
  canvas.onpointermove = (event) => {
    if (downPx && pointOf(event).distanceTo(downPx) > CLICK_SLACK_PX) downPx = undefined;
  };
  canvas.onpointerup = () => {
    if (downPx) act(downPx);
    downPx = undefined;
  };
}

function run(world: string, index: GatewayIndex, core: Core | undefined): void {
  const catalog = new Catalog(index, showError);
  const canvas = element("view", HTMLCanvasElement);
  const view = new View(canvas, new Wardrobe(catalog, showError));
  const onState = ({ kind }: LinkState): void => {
    panel.showLink(watcher);
    if (kind === "open") void catalog.refresh(watcher.timeline);
  };
  const watcher = new Watcher(gateway, world, {}, onState, { core });
  const playback = new Playback(watcher.timeline);
  const pilot = new Pilot(world, catalog, watcher.timeline, playback, view, showError);
  const transport = new Transport(playback);
  const moveButtons = new MoveButtons(pilot);
  const puppeteer = new Puppeteer(pilot, view.gizmo, playback);
  const rigCard = new RigCard(puppeteer);
  const gait = new GaitDiagram();
  const askFor = ({ probes, footholds, gaze, effectors, controls, fk }: Layers): void =>
    watcher.setInterest({
      overlays: { probes, footholds, gaze, effectors, controls: controls || fk },
    });
  const panel = new Panel(catalog, pilot, askFor);
  askFor(panel.layers); // A reload may have kept some boxes ticked.
  let followed: Pose | undefined;
  onClick(canvas, (pointPx) => {
    // Several controls may share a joint, so each click there takes the next.
    const controls = puppeteer.pose ? view.pickControls(pointPx) : [];
    const next = controls.findIndex((control) => control === puppeteer.chosen?.control) + 1;
    if (controls.length > 0) return puppeteer.choose(controls[next % controls.length]);
    const id = view.pick(pointPx);
    if (id === undefined) return;
    // The camera stays with the user's own creature, and a near miss of a control is no shove.
    const follows = !playback.live || (pilot.creature === undefined && id !== followed?.id);
    if (follows) panel.chosen = id;
    else if (id !== puppeteer.pose?.id) pilot.shove(id);
  });

  let lastMs = 0;
  let own: bigint | undefined;
  const draw = (nowMs: number): void => {
    const elapsedS = (nowMs - lastMs) / 1000;
    lastMs = nowMs;
    playback.advance(elapsedS);
    panel.showLink(watcher);
    transport.show();
    moveButtons.show();
    const { timeline } = playback;
    const now = timeline.sample(playback.timeS);
    if (now) {
      if (pilot.creature !== own && now.poses.has(pilot.creature ?? 0n)) {
        panel.chosen = own = pilot.creature;
      }
      followed = now.poses.get(panel.chosen ?? 0n) ?? [...now.poses.values()][0];
      const moment = { timeline, now, ground: watcher.ground, followed };
      const { layers } = panel;
      puppeteer.follow(layers.controls || layers.fk ? followed : undefined, now);
      view.draw(moment, layers, elapsedS);
      panel.show(moment);
      rigCard.show(now, view.pixelOf(view.gizmo.positionM));
      gait.show(moment);
    }
    requestAnimationFrame(draw);
  };
  requestAnimationFrame(draw);
}

addEventListener("error", ({ error }) => showError("The viewer has stopped", error));
foldCardsToFit();
try {
  const index = await fetchIndex();
  const world = new URLSearchParams(location.search).get("world") || index.world;
  if (!world) throw new Error("no world is named. Add ?world=NAME to the address");
  say(element("world", HTMLElement), world);
  const core = await fetchCore().catch((error: unknown) => {
    showError("Showing poses, since the core cannot be loaded", error);
    return undefined;
  });
  run(world, index, core);
} catch (error) {
  say(element("status", HTMLElement), "Not connected.");
  showError("The viewer cannot start", error);
}
