// Reads footfall.h, and lays its structs out as a compiler for wasm32 does.

export interface Field {
  name: string;
  /** A scalar such as "f32", a struct's name, or either after a "*" for each level of pointer. */
  type: string;
  /** Of an array. */
  count?: number;
  /** Whether it points to what the library may write. */
  writable: boolean;
}

export interface Struct {
  name: string;
  bytes: number;
  alignment: number;
  fields: (Field & { offset: number })[];
  defaults: Defaults;
}

export interface Defaults {
  [field: string]: number | boolean | Defaults;
}

export interface Call {
  name: string;
  returns: string;
  parameters: Field[];
}

const SCALARS: Record<string, string> = {
  bool: "bool",
  char: "char",
  void: "void",
  uint16_t: "u16",
  int32_t: "i32",
  uint32_t: "u32",
  size_t: "u32",
  uint64_t: "u64",
  float: "f32",
  double: "f64",
};
const SCALAR_BYTES: Record<string, number> = { bool: 1, u16: 2, u64: 8, f64: 8 };

const roundUp = (bytes: number, unit: number): number => Math.ceil(bytes / unit) * unit;

export class Header {
  readonly constants = new Map<string, number>();
  readonly structs = new Map<string, Struct>();
  readonly calls: Call[] = [];
  private readonly types = new Map(Object.entries(SCALARS));
  private readonly code: string;

  constructor(text: string) {
    this.code = text.replace(/\/\/.*|^#.*/gm, "");
    for (const [name] of this.find(/typedef int32_t (\w+);/g)) this.types.set(name, "i32");
    for (const [name] of this.find(/typedef struct \w+\* (\w+);/g)) this.types.set(name, "u32");
    for (const [name] of this.find(/typedef \w+ \(\*(\w+)\)/g)) this.types.set(name, "u32");
    for (const [name, value] of this.find(/(FOOTFALL_\w+) = (\d+)/g)) {
      this.constants.set(name, Number(value));
    }
    for (const [name, body] of this.find(/typedef struct (\w+) \{([^}]*)\}/g)) {
      this.addStruct(name, body);
    }
    for (const [name, body] of this.find(/FOOTFALL_DEFAULTS\((\w+)\);([^}]*)return value/g)) {
      this.addDefaults(this.struct(name), body);
    }
    for (const [start, list] of this.find(/FOOTFALL_API ([^(]+)\(([^)]*)\);/g)) {
      const parameters = list === "void" ? [] : list.split(",").map((one) => this.field(one));
      const returns = start.startsWith("FootfallStatus") ? "status" : this.field(start).type;
      this.calls.push({ name: this.field(start).name, returns, parameters });
    }
  }

  private find(pattern: RegExp): [string, string][] {
    return [...this.code.matchAll(pattern)].map(([, first = "", second = ""]) => [first, second]);
  }

  private struct(name: string): Struct {
    const found = this.structs.get(name);
    if (!found) throw new Error(`footfall.h: no struct ${name}`);
    return found;
  }

  private field(declaration: string): Field {
    const parts = /^\s*(\w+)([\s*]+)(\w+)(?:\[(\d+)\])?\s*$/.exec(
      declaration.replace(/\bconst\b/g, ""),
    );
    const [, base = "", stars = "", name = "", count] = parts ?? [];
    const type = this.types.get(base);
    if (!type) throw new Error(`footfall.h: cannot read "${declaration.trim()}"`);
    return {
      name,
      type: stars.replace(/\s/g, "") + type,
      count: count === undefined ? undefined : Number(count),
      writable: /\*\*|^(?!.*\bconst\b).*\*/s.test(declaration),
    };
  }

  private addStruct(name: string, body: string): void {
    const struct: Struct = { name, bytes: 0, alignment: 1, fields: [], defaults: {} };
    for (const line of body.split(";").slice(0, -1)) {
      const [first = "", ...others] = line.split(",");
      const field = this.field(first);
      const inner = this.structs.get(field.type);
      const bytes = inner?.bytes ?? SCALAR_BYTES[field.type] ?? 4;
      const alignment = inner?.alignment ?? bytes;
      for (const each of [field.name, ...others]) {
        const offset = roundUp(struct.bytes, alignment);
        struct.fields.push({ ...field, name: each.trim(), offset });
        struct.bytes = offset + bytes * (field.count ?? 1);
      }
      struct.alignment = Math.max(struct.alignment, alignment);
    }
    struct.bytes = roundUp(struct.bytes, struct.alignment);
    if (struct.fields[0]?.name === "size") struct.defaults.size = struct.bytes;
    this.structs.set(name, struct);
    this.types.set(name, name);
  }

  private addDefaults(struct: Struct, body: string): void {
    for (const statement of body.split(";").slice(0, -1)) {
      const targets = statement.split("=").map((part) => part.trim());
      const value = this.literal(targets.pop() ?? "");
      for (const target of targets) {
        const path = target.split(".").slice(1);
        const last = path.pop() ?? "";
        const owner = path.reduce((outer, key) => (outer[key] ??= {}) as Defaults, struct.defaults);
        owner[last] = value;
      }
    }
  }

  private literal(text: string): number | boolean {
    if (text === "true" || text === "false") return text === "true";
    const measured = /^sizeof\((\w+)\)$/.exec(text)?.[1];
    if (measured) return this.struct(measured).bytes;
    const value = this.constants.get(text) ?? Number(text.replace(/f$/, ""));
    if (Number.isNaN(value)) throw new Error(`footfall.h: cannot read the default "${text}"`);
    return value;
  }
}
