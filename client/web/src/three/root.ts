import { Matrix4, type Object3D, Vector3 } from "three";
import { OFFSETS } from "../generated/footfall_h.js";
import { readPoint, writePoint } from "./vectors.js";

const { FootfallRoot: ROOT } = OFFSETS;
const ROUNDING = 1e-7;

const matrix = new Matrix4();
const other = new Matrix4();
const vector = new Vector3();

/** The point on the ground under a model, the way that it faces, and its size. */
export class Root {
  readonly positionM = new Vector3(NaN);
  yawRad = 0;
  /** Metres for each of the model's own units. */
  scale = 0;
  private readonly modelToRoot: Matrix4;

  constructor(
    private readonly model: Object3D,
    private readonly rootToModel: Matrix4,
    private readonly metresPerUnit: number,
  ) {
    this.modelToRoot = rootToModel.clone().invert();
  }

  /** Takes all three from the model, and says whether it has moved or turned. */
  measure(): boolean {
    this.model.updateWorldMatrix(true, false);
    const { elements: m } = matrix.multiplyMatrices(this.model.matrixWorld, this.rootToModel);
    vector.setFromMatrixPosition(matrix).multiplyScalar(this.metresPerUnit);
    // Its left and its forward both count, so that neither a pitch nor a roll hides the yaw.
    const yawRad = Math.atan2(m[8] - m[2], m[10] + m[0]);
    const still =
      vector.distanceToSquared(this.positionM) < ROUNDING ** 2 &&
      Math.abs(Math.sin((yawRad - this.yawRad) / 2)) < ROUNDING;
    this.positionM.copy(vector);
    this.yawRad = yawRad;
    this.scale = Math.cbrt(Math.abs(matrix.determinant())) * this.metresPerUnit;
    return !still;
  }

  write(view: DataView, at: number): void {
    writePoint(view, at + ROOT.position_m, this.positionM);
    view.setFloat32(at + ROOT.yaw_rad, this.yawRad, true);
    view.setUint32(at + ROOT.platform, 0, true);
  }

  /** Puts the model on the FootfallRoot at this address. */
  moveModelTo(view: DataView, at: number): void {
    const { model } = this;
    readPoint(view, at + ROOT.position_m, this.positionM);
    this.yawRad = view.getFloat32(at + ROOT.yaw_rad, true);
    model.matrix.multiplyMatrices(this.toWorld(), this.modelToRoot);
    if (model.parent) model.matrix.premultiply(other.copy(model.parent.matrixWorld).invert());
    model.matrix.decompose(model.position, model.quaternion, model.scale);
    model.updateWorldMatrix(false, false);
    this.measure();
  }

  /** Moves the model straight up, after `positionM` has risen by this much. */
  raiseModel(byM: number): void {
    const { model } = this;
    vector.setFromMatrixPosition(model.matrixWorld).y += byM / this.metresPerUnit;
    model.matrixWorld.setPosition(vector);
    if (model.parent) vector.applyMatrix4(other.copy(model.parent.matrixWorld).invert());
    model.matrix.setPosition(model.position.copy(vector));
  }

  /** From the frame of a pose, which is upright however the model leans, to the model's. */
  poseToModel(): Matrix4 {
    return this.toWorld().premultiply(other.copy(this.model.matrixWorld).invert());
  }

  private toWorld(): Matrix4 {
    matrix.makeRotationY(this.yawRad).scale(vector.setScalar(this.scale / this.metresPerUnit));
    return matrix.setPosition(vector.copy(this.positionM).divideScalar(this.metresPerUnit));
  }
}
