// The renderer, sky and lights in which creatures are shown.
import * as THREE from "three";

export const HAZE = 0xdfe9f0;
const TOWARDS_SUN = new THREE.Vector3(-0.05, 0.85, 0.55).normalize();

export interface StageOptions {
  canvas?: HTMLCanvasElement;
  /** The side of the shadow map, in pixels. Software GL pays for each one. */
  shadowPixels?: number;
  towardsSun?: THREE.Vector3;
}

export class Stage {
  readonly renderer: THREE.WebGLRenderer;
  readonly scene = new THREE.Scene();
  private readonly fog = new THREE.Fog(HAZE);
  private readonly sun = new THREE.DirectionalLight(0xfff3e0, 2.1);
  private readonly towardsSun: THREE.Vector3;

  constructor({ canvas, shadowPixels = 2048, towardsSun = TOWARDS_SUN }: StageOptions = {}) {
    this.towardsSun = towardsSun;
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.toneMapping = THREE.NeutralToneMapping;
    this.renderer.shadowMap.enabled = true;
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(shadowPixels);
    this.scene.background = new THREE.Color(HAZE);
    this.scene.fog = this.fog;
    this.scene.add(new THREE.HemisphereLight(0xe4efff, 0xb5ab98, 1.9), this.sun, this.sun.target);
  }

  /** Casts shadows within `radiusM` of `centre`, and fades what lies far from the camera. */
  focus(centre: THREE.Vector3, radiusM: number, fogRadii = { near: 6, far: 20 }): void {
    this.sun.target.position.copy(centre);
    this.sun.position.copy(centre).addScaledVector(this.towardsSun, 3 * radiusM);
    const { shadow } = this.sun;
    shadow.camera.left = shadow.camera.bottom = -radiusM;
    shadow.camera.right = shadow.camera.top = radiusM;
    shadow.camera.near = radiusM;
    shadow.camera.far = 7 * radiusM;
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = (3 * radiusM) / shadow.mapSize.x;
    this.fog.near = fogRadii.near * radiusM;
    this.fog.far = fogRadii.far * radiusM;
  }

  render(camera: THREE.Camera): void {
    this.renderer.render(this.scene, camera);
  }
}
