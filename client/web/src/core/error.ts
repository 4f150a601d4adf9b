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
