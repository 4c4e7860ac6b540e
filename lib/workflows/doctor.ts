import { isParleyError, toProblem } from "@/lib/core/errors";
import type { ServiceKey, ServiceStatus } from "@/lib/core/services";
import { untilAborted } from "@/lib/platform/abort";
import type { Env } from "@/lib/platform/config";
import type { Platform } from "@/lib/platform/platform";
import { redactor } from "@/lib/platform/secrets";
import { MARKET_PROBES } from "./market-probes";

const PROBE_TIMEOUT_MS = 30_000;

export interface Probe {
  id: string;
  name: string;
  supplies: string;
  key?: ServiceKey;
  /** Why the service is not in use, if something other than a missing key decides that. */
  whyOff?(env: Env): string | null;
  /** Makes one real call and checks the reply's shape. Throws a `ParleyError` that names what is wrong. */
  run(platform: Platform, signal: AbortSignal): Promise<unknown>;
}

const PROBES: readonly Probe[] = [...MARKET_PROBES];

/** Tries every service at once, past the cache. The promises are in display order and never reject. */
export function probeServices(platform: Platform, signal?: AbortSignal): Promise<ServiceStatus>[] {
  const { http } = platform;
  const uncached: Platform = {
    ...platform,
    http: { ...http, request: (request) => http.request({ ...request, cache: undefined }) },
  };
  return PROBES.map((probe) => statusOf(uncached, probe, signal));
}

async function statusOf(platform: Platform, probe: Probe, signal?: AbortSignal): Promise<ServiceStatus> {
  const { id, name, supplies, key } = probe;
  const { env } = platform.config;
  const missingKey = key?.variables.some((variable) => !env[variable]) ? key : null;
  const status = (
    state: ServiceStatus["state"],
    detail: string,
    latencyMs: number | null = null,
  ): ServiceStatus => ({
    id,
    name,
    supplies,
    state,
    detail: redactor(env)(detail),
    latencyMs,
    missingKey,
  });

  const timeout = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  const ending = signal ? AbortSignal.any([signal, timeout]) : timeout;
  try {
    const whyOff = missingKey?.required ? "It is not set up." : probe.whyOff?.(env);
    if (whyOff) return status("off", whyOff);
    const start = performance.now();
    await untilAborted(probe.run(platform, ending), ending);
    return status("ok", "It answered as expected.", Math.round(performance.now() - start));
  } catch (err) {
    if (ending.aborted) return status("failed", `${name} did not answer in time.`);
    if (!isParleyError(err)) platform.log.error({ err, service: id }, "A probe failed");
    return status("failed", toProblem(err).message);
  }
}
