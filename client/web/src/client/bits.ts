// Strings of bits, with the most significant first, as docs/codec.md defines them.

const ESCAPE_ZEROS = 8;
const WIDTH_BITS = 5;

/** Reads zeros past the end, and remembers that it did. */
export class BitReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  /** At most 32 bits. */
  read(count: number): number {
    let value = 0;
    for (const end = this.at + count; this.at < end; this.at++) {
      value = 2 * value + (((this.bytes[this.at >> 3] ?? 0) >> (7 - (this.at & 7))) & 1);
    }
    return value;
  }

  /** The next `count` bytes, for wider numbers and floats. */
  view(count: number): DataView {
    return new DataView(Uint8Array.from({ length: count }, () => this.read(8)).buffer);
  }

  varint(): bigint {
    let value = 0n;
    for (let shift = 0n; shift < 64n; shift += 7n) {
      const byte = this.read(8);
      value |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) break;
    }
    return BigInt.asUintN(64, value);
  }

  number(order: number): number {
    let zeros = 0;
    while (zeros < ESCAPE_ZEROS && this.read(1) === 0) zeros++;
    const folded =
      zeros < ESCAPE_ZEROS ? (zeros << order) + this.read(order) : this.read(this.read(WIDTH_BITS));
    return (folded >>> 1) ^ -(folded & 1);
  }

  /** The bytes of which no bit has been read. */
  get rest(): Uint8Array {
    return this.bytes.subarray((this.at + 7) >> 3);
  }

  get overran(): boolean {
    return this.at > 8 * this.bytes.length;
  }
}

/** CRC-16 with the polynomial 0x1021. */
export function checksum(bytes: Uint8Array, seed: number): number {
  let crc = seed;
  for (const byte of bytes) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return crc;
}
