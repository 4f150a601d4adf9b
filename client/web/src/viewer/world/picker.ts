// Finds what is drawn under a point of the picture, by drawing the pixels around it again with a
// flat colour for each thing. That costs the same for any mesh, and agrees with what the user sees.
import * as THREE from "three";
import { meshesUnder } from "../../scene/model.js";

const REACH_PX = 10; // A click this near to a thin leg still picks it.
const SIDE_PX = 2 * REACH_PX + 1;

/** Of the colours that are not black, the one nearest to the middle. */
function nearestColour(pixels: Uint8Array): number {
  const bytes = new DataView(pixels.buffer);
  let [colour, nearestPx] = [0, REACH_PX];
  for (let i = 0; i < SIDE_PX * SIDE_PX; i++) {
    const own = bytes.getUint32(4 * i) >>> 8;
    const awayPx = Math.hypot((i % SIDE_PX) - REACH_PX, Math.floor(i / SIDE_PX) - REACH_PX);
    if (own !== 0 && awayPx <= nearestPx) [colour, nearestPx] = [own, awayPx];
  }
  return colour;
}

export class Picker {
  private readonly target = new THREE.WebGLRenderTarget(SIDE_PX, SIDE_PX);
  private readonly inks: THREE.Material[] = [];

  /** The ground hides what is behind it, and is drawn with `black`. */
  constructor(
    private readonly renderer: THREE.WebGLRenderer,
    private readonly camera: THREE.PerspectiveCamera,
    private readonly ground: THREE.Object3D,
    private readonly black: THREE.Material,
  ) {}

  pick<T extends THREE.Object3D>(things: readonly T[], { x, y }: THREE.Vector2): T | undefined {
    const { renderer, camera, target } = this;
    const { clientWidth, clientHeight } = renderer.domElement;
    const [left, top] = [x - SIDE_PX / 2, y - SIDE_PX / 2];
    camera.setViewOffset(clientWidth, clientHeight, left, top, SIDE_PX, SIDE_PX);
    renderer.setRenderTarget(target);
    renderer.setClearColor("black");
    renderer.clear();
    renderer.autoClear = false;
    this.draw(this.ground, this.black);
    things.forEach((thing, index) => this.draw(thing, this.inkOf(index + 1)));

    const pixels = new Uint8Array(4 * SIDE_PX * SIDE_PX);
    renderer.readRenderTargetPixels(target, 0, 0, SIDE_PX, SIDE_PX, pixels);
    renderer.autoClear = true;
    renderer.setRenderTarget(null);
    camera.clearViewOffset();
    return things[nearestColour(pixels) - 1];
  }

  private inkOf(colour: number): THREE.Material {
    return (this.inks[colour] ??= new THREE.MeshBasicMaterial({
      color: new THREE.Color().setHex(colour, THREE.LinearSRGBColorSpace),
      side: THREE.DoubleSide,
    }));
  }

  private draw(thing: THREE.Object3D, ink: THREE.Material): void {
    const own = new Map(meshesUnder(thing).map((mesh) => [mesh, mesh.material]));
    for (const mesh of own.keys()) mesh.material = ink;
    this.renderer.render(thing, this.camera);
    for (const [mesh, material] of own) mesh.material = material;
  }
}
