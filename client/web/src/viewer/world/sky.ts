// A dome that pales from blue overhead to the colour of the fog.
import * as THREE from "three";
import { HAZE } from "../../scene/stage.js";

const ZENITH = new THREE.Color(0x6fb1ec);

export class Sky extends THREE.Mesh {
  constructor() {
    const dome = new THREE.SphereGeometry(1, 16, 32);
    const heights = dome.getAttribute("position");
    const colors = Array.from({ length: heights.count }, (_, vertex) => {
      const blueness = Math.tanh(3 * Math.max(heights.getY(vertex), 0));
      return new THREE.Color(HAZE).lerp(ZENITH, blueness).toArray();
    });
    dome.setAttribute("color", new THREE.Float32BufferAttribute(colors.flat(), 3));
    const paint = { vertexColors: true, side: THREE.BackSide, fog: false, toneMapped: false };
    super(dome, new THREE.MeshBasicMaterial(paint));
    this.renderOrder = 1; // After the ground, which hides most of it.
  }

  surround(camera: THREE.PerspectiveCamera): void {
    this.position.copy(camera.position);
    this.scale.setScalar(0.95 * camera.far);
  }
}
