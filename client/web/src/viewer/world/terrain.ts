// The world's own ground, coloured by its surface tags, or a level floor if it has none.
import * as THREE from "three";
import { toVector } from "../../client/index.js";
import type { GroundPart, Heightfield, TriangleMesh } from "../../generated/footfall/v1/ground_pb.js";
import { GroundMaterial, flatGround, groundMesh, roundCell } from "../../scene/ground.js";
import type { Cutaway } from "./cutaway.js";
import type { Origin } from "./origin.js";

// Grass, sand, masonry, wood, needles, rock, moss and leaves. Higher tags go round again.
const PALETTE = [
  0xa3bf78, 0xe6d3a8, 0xd9d3c9, 0x9a7658, 0x5c9173, 0xa9abab, 0x8db36e, 0xeab35a,
].map((hex) => new THREE.Color(hex));

function colours(count: number, tagOf: (vertex: number) => number | undefined): Float32Array {
  const values = new Float32Array(3 * count);
  for (let vertex = 0; vertex < count; vertex++) {
    PALETTE[(tagOf(vertex) ?? 0) % PALETTE.length]?.toArray(values, 3 * vertex);
  }
  return values;
}

/** Blends each colour with its neighbours `stride` vertices away, so that cells do not show. */
function soften(colors: Float32Array, stride: number): Float32Array {
  return colors.map((own, i) => {
    return (own + (colors[i - 3 * stride] ?? own) + (colors[i + 3 * stride] ?? own)) / 3;
  });
}

function geometryOf(positions: Float32Array, colors: Float32Array): THREE.BufferGeometry {
  return new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(positions, 3))
    .setAttribute("color", new THREE.BufferAttribute(colors, 3));
}

function heightfieldGeometry(field: Heightfield): THREE.BufferGeometry {
  const { columns, rows, cellM, heightsM, surfaces } = field;
  const positions = new Float32Array(3 * heightsM.length);
  heightsM.forEach((heightM, i) => {
    positions.set([(i % columns) * cellM, heightM, Math.floor(i / columns) * cellM], 3 * i);
  });
  const indices = new Uint32Array(6 * (columns - 1) * (rows - 1));
  for (let cell = 0; cell < indices.length / 6; cell++) {
    const near = cell + Math.floor(cell / (columns - 1));
    const far = near + columns;
    indices.set([near, far, near + 1, near + 1, far, far + 1], 6 * cell);
  }
  const tagged = colours(heightsM.length, (vertex) => surfaces[vertex]);
  const colors = [1, columns].reduce(soften, tagged);
  return geometryOf(positions, colors).setIndex(new THREE.BufferAttribute(indices, 1));
}

function triangleGeometry({ verticesM, indices, surfaces }: TriangleMesh): THREE.BufferGeometry {
  const positions = new Float32Array(3 * indices.length);
  indices.forEach((vertex, i) => positions.set(verticesM.slice(3 * vertex, 3 * vertex + 3), 3 * i));
  const colors = colours(indices.length, (corner) => surfaces[Math.floor(corner / 3)]);
  return geometryOf(positions, colors);
}

export class Terrain extends THREE.Group {
  /** The height of the lowest ground. A level floor has no edge to fall from. */
  lowestM = -Infinity;
  private readonly plain = new GroundMaterial();
  private readonly smooth = new GroundMaterial({ color: "white", vertexColors: true });
  private readonly faceted = new THREE.MeshLambertMaterial({
    vertexColors: true,
    side: THREE.DoubleSide,
  });
  private readonly floor = flatGround(this.plain);
  private parts: readonly GroundPart[] = [];
  private meshes: { mesh: THREE.Mesh; originM: THREE.Vector3 }[] = [];

  constructor(
    private readonly origin: Origin,
    cutaway: Cutaway,
  ) {
    super();
    cutaway.applyTo(this.smooth);
    cutaway.applyTo(this.faceted);
    this.smooth.flatShading = false;
    this.smooth.contrast.value = 0.25;
    this.add(this.floor);
  }

  /** `footM` is the root of the creature in focus, and `legM` the length of its legs. */
  show(parts: readonly GroundPart[], footM: THREE.Vector3, legM: number): void {
    if (parts !== this.parts) this.rebuild(parts);
    for (const { mesh, originM } of this.meshes) mesh.position.copy(this.origin.scene(originM));
    this.plain.cellM.value = this.smooth.cellM.value = roundCell(2.5 * legM);
    this.floor.visible = parts.length === 0;
    this.floor.position.copy(this.origin.scene(footM));
    this.floor.scale.setScalar(1000 * legM);
  }

  /** The first ground on the line between two places. */
  cast(fromM: THREE.Vector3, toM: THREE.Vector3): THREE.Vector3 | undefined {
    const way = toM.clone().sub(fromM).normalize();
    const ray = new THREE.Raycaster(this.origin.scene(fromM), way, 0, fromM.distanceTo(toM));
    const [hit] = ray.intersectObjects(this.children.filter(({ visible }) => visible));
    return hit?.point.add(this.origin.worldM);
  }

  private rebuild(parts: readonly GroundPart[]): void {
    for (const { mesh } of this.meshes) mesh.removeFromParent().geometry.dispose();
    this.parts = parts;
    this.meshes = parts.flatMap(({ shape }) => {
      if (!shape.case) return [];
      const mesh =
        shape.case === "heightfield"
          ? groundMesh(heightfieldGeometry(shape.value), this.smooth)
          : new THREE.Mesh(triangleGeometry(shape.value), this.faceted);
      mesh.geometry.computeVertexNormals();
      mesh.geometry.computeBoundingBox();
      mesh.receiveShadow = true;
      mesh.castShadow = shape.case === "triangles";
      this.add(mesh);
      return { mesh, originM: toVector(shape.value.originM) };
    });
    const lowest = this.meshes.map(({ mesh, originM }) => {
      return originM.y + (mesh.geometry.boundingBox?.min.y ?? 0);
    });
    this.lowestM = lowest.length > 0 ? Math.min(...lowest) : -Infinity;
  }
}
