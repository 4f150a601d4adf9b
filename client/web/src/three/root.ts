import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import { OFFSETS } from "../generated/footfall_h.js";
import { readPoint, readQuat, writePoint, writeQuat } from "./vectors.js";

const { FootfallRoot: ROOT } = OFFSETS;
const ROUNDING = 1e-7;
const UP = new Vector3(0, 1, 0);
const UPRIGHT = new Quaternion();

const matrix = new Matrix4();
const other = new Matrix4();
const vector = new Vector3();
const turn = new Quaternion();
const lastTilt = new Quaternion();

/** Whether two rotations differ by rounding alone. */
function isSame(one: Quaternion, two: Quaternion): boolean {
  const { x, y, z } = turn.copy(one).conjugate().multiply(two);
  return x * x + y * y + z * z < ROUNDING ** 2;
}

/** The point on the ground under a model, the way that it faces, and its size. */
export class Root {
  readonly positionM = new Vector3(NaN);
  yawRad = 0;
  /** Turns it after the yaw. */
  readonly tilt = new Quaternion();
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

  get isTilted(): boolean {
    return !this.tilt.equals(UPRIGHT);
  }

  /** Reads the model, and says whether it has moved or turned. Only one that `leans` tilts. */
  measure(leans = false): boolean {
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
    return this.measureTilt(leans) || !still;
  }

  write(view: DataView, at: number): void {
    writePoint(view, at + ROOT.position_m, this.positionM);
    view.setFloat32(at + ROOT.yaw_rad, this.yawRad, true);
    view.setUint32(at + ROOT.platform, 0, true);
    writeQuat(view, at + ROOT.tilt, this.tilt);
  }

  /** Puts the model on the FootfallRoot at this address. */
  moveModelTo(view: DataView, at: number): void {
    const { model } = this;
    readPoint(view, at + ROOT.position_m, this.positionM);
    this.yawRad = view.getFloat32(at + ROOT.yaw_rad, true);
    readQuat(view, at + ROOT.tilt, this.tilt).normalize();
    model.matrix.multiplyMatrices(this.toWorld(), this.modelToRoot);
    if (model.parent) model.matrix.premultiply(other.copy(model.parent.matrixWorld).invert());
    model.matrix.decompose(model.position, model.quaternion, model.scale);
    model.updateWorldMatrix(false, false);
    this.measure(this.isTilted);
  }

  /** Moves the model straight up, after `positionM` has risen by this much. */
  raiseModel(byM: number): void {
    const { model } = this;
    vector.setFromMatrixPosition(model.matrixWorld).y += byM / this.metresPerUnit;
    model.matrixWorld.setPosition(vector);
    if (model.parent) vector.applyMatrix4(other.copy(model.parent.matrixWorld).invert());
    model.matrix.setPosition(model.position.copy(vector));
  }

  /** From the frame of a pose, which need not lean as the model does, to the model's. */
  poseToModel(): Matrix4 {
    return this.toWorld().premultiply(other.copy(this.model.matrixWorld).invert());
  }

  /** What the yaw leaves of the rotation in `matrix`. Says whether that has changed. */
  private measureTilt(leans: boolean): boolean {
    const { tilt } = this;
    if (!leans && !this.isTilted) return false;
    lastTilt.copy(tilt);
    tilt.setFromRotationMatrix(other.extractRotation(matrix));
    tilt.multiply(turn.setFromAxisAngle(UP, -this.yawRad)).normalize();
    if (!leans || !(this.scale > 0) || isSame(tilt, UPRIGHT)) tilt.identity();
    return !isSame(tilt, lastTilt);
  }

  private toWorld(): Matrix4 {
    matrix.makeRotationY(this.yawRad);
    if (this.isTilted) matrix.premultiply(other.makeRotationFromQuaternion(this.tilt));
    matrix.scale(vector.setScalar(this.scale / this.metresPerUnit));
    return matrix.setPosition(vector.copy(this.positionM).divideScalar(this.metresPerUnit));
  }
}
