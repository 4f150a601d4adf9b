// The core with which the viewer follows by packets.
import { Core } from "../core/core.js";

/** Gives none if the address asks for poses, or if the viewer was built without it. */
export async function fetchCore(): Promise<Core | undefined> {
  if (new URLSearchParams(location.search).has("poses")) return undefined;
  const response = await fetch("footfall.wasm");
  if (response.status === 404) return undefined;
  if (!response.ok) throw new Error(await response.text());
  return Core.load(await response.arrayBuffer());
}
