import { loadConfig } from "@/lib/platform/config";
import { createGate, type Gate } from "@/lib/platform/inbound/gate";

let gate: Gate | undefined;

/** For a route that `proxy.ts` leaves out. The settings are read on first use, never during the build. */
export function refuseRequest(request: Request, maxBytes: number): Response | null {
  gate ??= createGate(loadConfig());
  return gate(request, maxBytes);
}
