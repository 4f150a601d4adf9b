// Moves values into and out of the module's memory.
import {
  FOOTFALL_OUT_OF_MEMORY,
  type Given,
  STRUCTS,
  type Structs,
} from "../generated/footfall_h.js";
import { FootfallError } from "./error.js";

export interface Allocator {
  memory: WebAssembly.Memory;
  malloc: (bytes: number) => number;
  free: (address: number) => void;
}

const SCALARS = {
  bool: ["Uint8", 1],
  u16: ["Uint16", 2],
  i32: ["Int32", 4],
  u32: ["Uint32", 4],
  u64: ["BigUint64", 8],
  f32: ["Float32", 4],
  f64: ["Float64", 8],
} as const;
const MAX_BYTES = 2 ** 31;

function scalarOf(type: string): (typeof SCALARS)[keyof typeof SCALARS] {
  return SCALARS[type.startsWith("*") ? "u32" : (type as keyof typeof SCALARS)];
}

function sizeOf(type: string): number {
  return STRUCTS[type]?.bytes ?? scalarOf(type)[1];
}

export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

interface Views {
  view: DataView;
  floats: Float32Array;
  bytes: Uint8Array;
}

function viewsOf(buffer: ArrayBuffer): Views {
  const view = new DataView(buffer);
  return { view, floats: new Float32Array(buffer), bytes: new Uint8Array(buffer) };
}

export class Heap {
  private views = viewsOf(new ArrayBuffer(0));
  private readonly temporaries: number[] = [];

  constructor(private readonly allocator: Allocator) {}

  /** Any call may grow the memory, which empties its views, so keep none across a call. */
  get view(): DataView {
    return this.currentViews().view;
  }

  get floats(): Float32Array {
    return this.currentViews().floats;
  }

  get bytes(): Uint8Array {
    return this.currentViews().bytes;
  }

  /** Gives zeroed memory, which is yours until you free it. */
  allocate(bytes: number): number {
    const address = bytes < MAX_BYTES ? this.allocator.malloc(bytes || 1) >>> 0 : 0;
    if (!address) throw new FootfallError(`no memory for ${bytes} bytes`, FOOTFALL_OUT_OF_MEMORY);
    this.bytes.fill(0, address, address + bytes);
    return address;
  }

  /** The same, for a struct with its defaults. */
  allocateStruct(name: keyof Given): number {
    const address = this.allocate(sizeOf(name));
    this.write(name, address, {});
    return address;
  }

  free(address: number): void {
    this.allocator.free(address);
  }

  /** Reads item `index` of a list of structs, or of scalars such as "i32". */
  read<Name extends keyof Structs>(type: Name, address: number, index?: number): Structs[Name];
  read(type: "i32" | "u32" | "f32", address: number, index?: number): number;
  read(type: string, address: number, index?: number): unknown;
  read(type: string, address: number, index = 0): unknown {
    const start = address + index * sizeOf(type);
    const struct = STRUCTS[type];
    if (!struct) {
      const value = this.view[`get${scalarOf(type)[0]}`](start, true);
      return type === "bool" ? value !== 0 : value;
    }
    const value: Record<string, unknown> = {};
    for (const [name, [offset, inner, count]] of Object.entries(struct.fields)) {
      const item = (_?: unknown, i?: number): unknown => this.read(inner, start + offset, i);
      value[name] = count ? Array.from({ length: count }, item) : item();
    }
    return value;
  }

  readList<Name extends keyof Structs>(type: Name, at: number, count: number): Structs[Name][] {
    return Array.from({ length: count }, (_, index) => this.read(type, at, index));
  }

  /** Gives a copy. */
  readBytes({ data, count }: Structs["FootfallBytes"]): Uint8Array {
    return this.bytes.slice(data, data + count);
  }

  readText(address: number): string {
    return new TextDecoder().decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }

  /** Runs `work`, and then frees what `copyIn` has allocated in it. */
  withTemporaries<Result>(work: () => Result): Result {
    const before = this.temporaries.length;
    try {
      return work();
    } finally {
      for (const address of this.temporaries.splice(before)) this.free(address);
    }
  }

  /** Gives an address for a `Pointer` to `type`. */
  copyIn(type: string, value: unknown): number {
    if (value === null || value === undefined) return 0;
    if (typeof value === "number") return value;
    if (typeof value === "string") return this.copyIn(type, new TextEncoder().encode(`${value}\0`));
    if (ArrayBuffer.isView(value)) {
      // A view of this memory would be emptied if the allocation made it grow.
      const bytes = value.buffer === this.bytes.buffer ? bytesOf(value).slice() : bytesOf(value);
      const address = this.allocateTemporary(bytes.length);
      this.bytes.set(bytes, address);
      return address;
    }
    const items = Array.isArray(value) ? value : [value];
    const address = this.allocateTemporary(items.length * sizeOf(type));
    this.writeList(type, address, items);
    return address;
  }

  private allocateTemporary(bytes: number): number {
    const address = this.allocate(bytes);
    this.temporaries.push(address);
    return address;
  }

  private writeList(type: string, address: number, items: ArrayLike<unknown>): void {
    for (let i = 0; i < items.length; i++) this.write(type, address + i * sizeOf(type), items[i]);
  }

  private write(type: string, address: number, value: unknown): void {
    const struct = STRUCTS[type];
    if (!struct) return this.writeScalar(type, address, value);
    for (const source of [struct.defaults, value] as (Record<string, unknown> | undefined)[]) {
      for (const [name, [offset, inner, count]] of Object.entries(struct.fields)) {
        const field = source?.[name];
        if (field === undefined) continue;
        const items = count ? Array.from(field as ArrayLike<unknown>).slice(0, count) : [field];
        this.writeList(inner, address + offset, items);
      }
    }
  }

  private writeScalar(type: string, address: number, value: unknown): void {
    const scalar = type.startsWith("*") ? this.copyIn(type.slice(1), value) : value;
    this.view[`set${scalarOf(type)[0]}`](address, scalar as never, true);
  }

  private currentViews(): Views {
    if (this.views.bytes.length === 0) this.views = viewsOf(this.allocator.memory.buffer);
    return this.views;
  }
}
