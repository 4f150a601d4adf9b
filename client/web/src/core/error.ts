import { FOOTFALL_INVALID_ARGUMENT } from "../generated/footfall_h.js";

export class FootfallError extends Error {
  override readonly name = "FootfallError";

  /** `status` is a FootfallStatus of footfall.h. */
  constructor(
    message: string,
    readonly status: number = FOOTFALL_INVALID_ARGUMENT,
  ) {
    super(message);
  }
}

/** The field of a creature's input that a failure's message names, such as "posture". */
export function refusedField(message: string): string | undefined {
  return /^creatures\[\d+\]\.(\w+)/.exec(message)?.[1];
}
