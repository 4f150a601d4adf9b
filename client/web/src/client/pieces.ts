// Joins what a server sends in several messages.
import type { Frame } from "../generated/footfall/v1/frame_pb.js";
import type { GroundChunk, GroundPart } from "../generated/footfall/v1/ground_pb.js";

export function joinBytes(pieces: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  pieces.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
  return whole;
}

export function addChunk(parts: GroundPart[], { part, continues }: GroundChunk): void {
  if (!part) return;
  const [whole, more] = [parts.at(-1)?.shape, part.shape];
  if (!continues) {
    parts.push(part);
  } else if (whole?.case === "heightfield" && more.case === "heightfield") {
    whole.value.heightsM = whole.value.heightsM.concat(more.value.heightsM);
    whole.value.surfaces = whole.value.surfaces.concat(more.value.surfaces);
  } else if (whole?.case === "triangles" && more.case === "triangles") {
    whole.value.verticesM = whole.value.verticesM.concat(more.value.verticesM);
    whole.value.indices = whole.value.indices.concat(more.value.indices);
    whole.value.surfaces = whole.value.surfaces.concat(more.value.surfaces);
  }
}

/** `last` has the fields that are no lists. */
export function joinFrame(earlier: Frame[], last: Frame): Frame {
  const pieces = [...earlier, last];
  const all = <T>(list: (piece: Frame) => T[]): T[] => pieces.flatMap(list);
  return {
    ...last,
    left: all(({ left }) => left),
    entered: all(({ entered }) => entered),
    cuts: all(({ cuts }) => cuts),
    compact: joinBytes(pieces.map(({ compact }) => compact)),
    packets: all(({ packets }) => packets),
    events: all(({ events }) => events),
    platforms: all(({ platforms }) => platforms),
    stimuli: all(({ stimuli }) => stimuli),
    overlays: all(({ overlays }) => overlays),
  };
}
