// A rig spec whose gait is being edited. It holds only what it came with, and what has been set.

/** In the order of their numbers, from 1, by which a spec may also give them. */
export const PRESETS = ["heavy", "proud", "sneaking", "mechanical"] as const;
const KINDS = ["walk", "run", "trot", "canter", "gallop", "wave", "ripple", "tripod"] as const;

export type GaitKind = (typeof KINDS)[number];

/** A field of the gait, of one of its groups, or of a row of its table. */
export interface Field {
  name: string;
  group?: "curves" | "posture";
  row?: GaitKind;
}

type Fields = Record<string, unknown>;

export const presetValue = (preset: string): string => `GAIT_PRESET_${preset.toUpperCase()}`;
const kindValue = (kind: string): string => `GAIT_KIND_${kind.toUpperCase()}`;

/** A copy without the other spellings of Protobuf's JSON: camelCase, numbered enums and nulls. */
function respelled(value: unknown, key = ""): unknown {
  if (Array.isArray(value)) return value.map((item) => respelled(item));
  if (typeof value === "number" && key === "kind") return kindValue(KINDS[value - 1] ?? "");
  if (typeof value === "number" && key === "preset")
    return presetValue(PRESETS[value - 1] ?? "unspecified");
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).filter(([, inner]) => inner !== null);
  return Object.fromEntries(
    entries.map(([name, inner]) => [
      name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
      respelled(inner, name),
    ]),
  );
}

function put(fields: Fields, name: string, value: unknown): Fields {
  if (value === undefined) delete fields[name];
  else fields[name] = value;
  return fields;
}

const unlessEmpty = (value: object): object | undefined =>
  Object.keys(value).length > 0 ? value : undefined;

export class SpecDraft {
  private gait: Fields = {};

  /** `given` is a spec that the core has accepted. */
  constructor(private readonly given: { gait?: unknown } = {}) {
    this.reset();
  }

  get spec(): object {
    return structuredClone(put({ ...this.given }, "gait", unlessEmpty(this.gait)));
  }

  reset(): void {
    this.gait = respelled(this.given.gait ?? {}) as Fields;
  }

  get(field: Field): unknown {
    return this.ownerOf(field)?.[field.name];
  }

  /** Without a value, the field is left to the core. */
  set(field: Field, value: unknown): void {
    const { name, group, row } = field;
    const found = this.ownerOf(field);
    const owner = put(found ?? (row ? { kind: kindValue(row) } : {}), name, value);
    if (group) put(this.gait, group, unlessEmpty(owner));
    if (!row) return;
    const rows = found ? this.rows : [...this.rows, owner];
    put(this.gait, "table", unlessEmpty(rows.filter((each) => Object.keys(each).length > 1)));
  }

  private get rows(): Fields[] {
    return (this.gait.table ?? []) as Fields[];
  }

  private ownerOf({ group, row }: Field): Fields | undefined {
    if (row) return this.rows.find(({ kind }) => kind === kindValue(row));
    return group ? (this.gait[group] as Fields | undefined) : this.gait;
  }
}
