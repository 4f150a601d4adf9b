import { Box3, type InstancedMesh, Matrix4, type Mesh, type Object3D, Vector3 } from "three";
import type { Core } from "../core/core.js";
import { FootfallError } from "../core/error.js";
import {
  FOOTFALL_CONTACT_HIT,
  FOOTFALL_CONTACT_MISS,
  FOOTFALL_LIMIT,
  type Given,
  OFFSETS,
} from "../generated/footfall_h.js";
import { writePoint } from "./vectors.js";

const MAX_TRIANGLES = 4_000_000;
const MAX_VERTICES = 12_000_000;
const { FootfallProbe: PROBE, FootfallSample: SAMPLE, FootfallPoint: POINT } = OFFSETS;

const origin = new Vector3();

const isInstanced = (mesh: Mesh): mesh is InstancedMesh => "isInstancedMesh" in mesh;
const copiesOf = (mesh: Mesh): number => (isInstanced(mesh) ? mesh.count : 1);
const verticesOf = ({ geometry }: Mesh): number => geometry.getAttribute("position").count;
const trianglesOf = (mesh: Mesh): number =>
  Math.floor((mesh.geometry.index?.count ?? verticesOf(mesh)) / 3);

function total(meshes: Mesh[], of: (mesh: Mesh) => number, limit: number, what: string): number {
  const sum = meshes.reduce((before, mesh) => before + copiesOf(mesh) * of(mesh), 0);
  if (sum === 0) throw new FootfallError(`the ground has no ${what}`);
  if (sum <= limit) return sum;
  throw new FootfallError(`the ground has ${sum} ${what}; the limit is ${limit}`, FOOTFALL_LIMIT);
}

/** One mesh in metres, in which a triangle's surface is one more than its own mesh's index. */
function merge(meshes: Mesh[], metresPerUnit: number, bounds: Box3): Given["FootfallMesh"] {
  if (meshes.some((mesh) => "isBatchedMesh" in mesh)) {
    throw new FootfallError("the ground has a BatchedMesh; give a Mesh or an InstancedMesh for it");
  }
  const triangle_count = total(meshes, trianglesOf, MAX_TRIANGLES, "triangles");
  const vertex_count = total(meshes, verticesOf, MAX_VERTICES, "vertices");
  const vertices_m = new Float32Array(3 * vertex_count);
  const indices = new Uint32Array(3 * triangle_count);
  const surfaces = new Uint32Array(triangle_count);
  const origin_m = meshes[0]!.getWorldPosition(new Vector3()).multiplyScalar(metresPerUnit);
  const toWorld = new Matrix4();
  const point = new Vector3();
  let [vertex, corner] = [0, 0];
  for (const [surface, mesh] of meshes.entries()) {
    const { index, attributes } = mesh.geometry;
    const [vertices, corners] = [verticesOf(mesh), 3 * trianglesOf(mesh)];
    mesh.updateWorldMatrix(true, false);
    for (let copy = 0; copy < copiesOf(mesh); copy++) {
      if (isInstanced(mesh)) mesh.getMatrixAt(copy, toWorld);
      else toWorld.identity();
      toWorld.premultiply(mesh.matrixWorld);
      surfaces.fill(surface + 1, corner / 3, (corner + corners) / 3);
      for (let i = 0; i < corners; i++) indices[corner++] = vertex + (index ? index.getX(i) : i);
      for (let i = 0; i < vertices; i++) {
        point.fromBufferAttribute(attributes.position!, i).applyMatrix4(toWorld);
        bounds.expandByPoint(point.multiplyScalar(metresPerUnit));
        point.sub(origin_m).toArray(vertices_m, 3 * vertex++);
      }
    }
  }
  return { origin_m, vertices_m, vertex_count, indices, surfaces, triangle_count };
}

/** A copy of some meshes' triangles, as they were when it was made. */
export class Ground {
  readonly handle: number;
  private readonly boundsM = new Box3();
  private readonly probe: number;
  private readonly sample: number;

  constructor(
    private readonly core: Core,
    readonly meshes: Mesh[],
    metresPerUnit: number,
  ) {
    const merged = merge(meshes, metresPerUnit, this.boundsM);
    this.handle = core.calls.footfall_ground_create({ meshes: merged, mesh_count: 1 });
    this.probe = core.heap.allocateStruct("FootfallProbe");
    this.sample = core.heap.allocateStruct("FootfallSample");
    core.heap.view.setFloat32(this.probe + PROBE.direction + OFFSETS.FootfallVec3.y, -1, true);
  }

  meshOf(surface: number): Object3D | undefined {
    return this.meshes[surface - 1];
  }

  /** Moves the point onto the first surface under `stepUpM` above it, or else the highest. */
  snap(pointM: Vector3, stepUpM: number): void {
    const radiusM = stepUpM / 100;
    let contact = this.castDown(pointM, pointM.y + stepUpM, radiusM);
    if (contact === FOOTFALL_CONTACT_MISS) {
      contact = this.castDown(pointM, this.boundsM.max.y + stepUpM, radiusM);
    }
    if (contact !== FOOTFALL_CONTACT_HIT) return;
    pointM.y = this.core.heap.view.getFloat64(this.sample + SAMPLE.point_m + POINT.y, true);
  }

  destroy(): void {
    this.core.calls.footfall_ground_destroy(this.handle);
    this.core.heap.free(this.probe);
    this.core.heap.free(this.sample);
  }

  private castDown(over: Vector3, fromM: number, radiusM: number): number {
    const { core, probe, sample } = this;
    const lengthM = fromM - this.boundsM.min.y + radiusM;
    if (!(lengthM > 0)) return FOOTFALL_CONTACT_MISS;
    const { view } = core.heap;
    writePoint(view, probe + PROBE.origin_m, origin.copy(over).setY(fromM));
    view.setFloat32(probe + PROBE.radius_m, radiusM, true);
    view.setFloat32(probe + PROBE.length_m, lengthM, true);
    core.check(core.raw.footfall_ground_cast(this.handle, probe, sample));
    return core.heap.view.getInt32(sample + SAMPLE.contact, true);
  }
}
