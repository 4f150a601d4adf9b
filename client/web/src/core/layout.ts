// The forms in which the generated bindings describe footfall.h.

/** An address, or an array that is copied in for the call, and back out if the call may write. */
export type Memory = number | ArrayBufferView | null;

/** A struct or a list is copied in for the call. */
export type Pointer<Item> = Memory | readonly Item[] | (Item extends object ? Item : never);

export interface StructLayout {
  bytes: number;
  /** The count is zero unless the field is an array. */
  fields: Record<string, [offset: number, type: string, count: number]>;
  defaults: object;
}

export interface CallLayout {
  returns: string;
  parameters: { type: string; writable: boolean }[];
}
