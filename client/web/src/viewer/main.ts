// The viewer: watches one world, draws it, and lets the user walk in it.
import { fromJsonString } from "@bufbuild/protobuf";
import { Playback, Watcher } from "../client/index.js";
import { type GatewayIndex, GatewayIndexSchema } from "../generated/footfall/v1/gateway_pb.js";
import { fetchPage, gateway } from "./gateway.js";
import { Pilot } from "./play/pilot.js";
import { Puppeteer } from "./play/puppeteer.js";
import { drawGait } from "./ui/gait.js";
import { element, say, showError } from "./ui/page.js";
import { Panel } from "./ui/panel.js";
import { RigCard } from "./ui/rig.js";
import { Transport } from "./ui/transport.js";
import { type Layers, View } from "./world/view.js";
import { Wardrobe } from "./world/wardrobe.js";

const CLICK_SLACK_PX = 4; // Further than this is a drag of the camera.

async function fetchIndex(): Promise<GatewayIndex> {
  const response = await fetchPage("index.json");
  return fromJsonString(GatewayIndexSchema, await response.text(), { ignoreUnknownFields: true });
}

function onClick(canvas: HTMLCanvasElement, act: (x: number, y: number) => void): void {
  canvas.onpointerdown = (down) => {
    let isClick = down.isPrimary && down.button === 0;
    canvas.onpointermove = ({ clientX: x, clientY: y }) => {
      isClick &&= Math.hypot(x - down.clientX, y - down.clientY) <= CLICK_SLACK_PX;
    };
    canvas.onpointerup = () => {
      if (isClick) act(down.clientX, down.clientY);
      isClick = false;
    };
  };
}

function run(world: string, { models }: GatewayIndex): void {
  const canvas = element("view", HTMLCanvasElement);
  const wardrobe = new Wardrobe(models, showError);
  const view = new View(canvas, wardrobe);
  const watcher: Watcher = new Watcher(gateway, world, {}, () => panel.showLink(watcher));
  const playback = new Playback(watcher.timeline);
  const pilot = new Pilot(world, models, watcher.timeline, view, showError);
  const transport = new Transport(playback);
  const puppeteer = new Puppeteer(pilot, view.gizmo, playback);
  const rigCard = new RigCard(puppeteer);
  const askFor = ({ probes, footholds, gaze, effectors, controls, fk }: Layers): void =>
    watcher.setInterest({
      overlays: { probes, footholds, gaze, effectors, controls: controls || fk },
    });
  const panel = new Panel(models, wardrobe, pilot, askFor);
  askFor(panel.layers); // A reload may have kept some boxes ticked.
  onClick(canvas, (x, y) => {
    // Several controls may share a joint, so each click there takes the next.
    const controls = puppeteer.pose ? view.pickControls(x, y) : [];
    const next = controls.findIndex((control) => control === puppeteer.chosen?.control) + 1;
    if (controls.length > 0) return puppeteer.choose(controls[next % controls.length]);
    const now = playback.timeline.sample(playback.timeS);
    const id = now && view.pick(x, y, now);
    if (id === undefined) return;
    // The camera stays with the user's own creature, and a near miss of a control is no shove.
    if (pilot.creature === undefined || !playback.live) panel.chosen = id;
    if (playback.live && id !== puppeteer.pose?.id) pilot.shove(id);
  });

  let lastMs = 0;
  let own: bigint | undefined;
  const draw = (nowMs: number): void => {
    const elapsedS = (nowMs - lastMs) / 1000;
    lastMs = nowMs;
    playback.advance(elapsedS);
    panel.showLink(watcher);
    transport.show();
    const { timeline } = playback;
    const now = timeline.sample(playback.timeS);
    if (now) {
      if (pilot.creature !== own && now.poses.has(pilot.creature ?? 0n)) {
        panel.chosen = own = pilot.creature;
      }
      const followed = now.poses.get(panel.chosen ?? 0n) ?? [...now.poses.values()][0];
      const moment = { timeline, now, ground: watcher.ground, followed };
      const { layers } = panel;
      puppeteer.follow(layers.controls || layers.fk ? followed : undefined, now);
      view.draw(moment, layers, elapsedS);
      panel.show(moment);
      rigCard.show(now, view.pixelOf(view.gizmo.positionM));
      drawGait(element("gait", HTMLCanvasElement), moment);
    }
    requestAnimationFrame(draw);
  };
  requestAnimationFrame(draw);
}

addEventListener("error", ({ error }) => showError("The viewer has stopped", error));
try {
  const index = await fetchIndex();
  const world = new URLSearchParams(location.search).get("world") || index.world;
  if (!world) throw new Error("no world is named. Add ?world=NAME to the address");
  say(element("world", HTMLElement), world);
  run(world, index);
} catch (error) {
  say(element("status", HTMLElement), "Not connected.");
  showError("The viewer cannot start", error);
}
