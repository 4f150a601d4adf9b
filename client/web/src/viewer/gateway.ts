// The gateway that served this page. A token comes after "#token=" in the page's address, which a
// browser sends to no one.
import type { GuardedGateway } from "../client/index.js";

export const gateway: GuardedGateway = {
  url: location.href,
  token: () => new URLSearchParams(location.hash.slice(1)).get("token") ?? undefined,
};

export async function fetchPage(path: string): Promise<Response> {
  const token = gateway.token();
  const headers: HeadersInit = token ? { authorization: `Bearer ${token}` } : {};
  const response = await fetch(path, { headers });
  if (response.ok) return response;
  if (response.status === 401 && !token) throw new Error("add #token=TOKEN to the address");
  throw new Error(await response.text());
}
