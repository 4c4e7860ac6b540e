import type { ZodType } from "zod";
import { CHAINS, type RealChainId } from "@/lib/core/market/chains";
import type { TokenRef } from "@/lib/core/market/tokens";
import { MINUTE_MS } from "@/lib/core/time";
import { serviceOrigin } from "@/lib/platform/env";
import {
  type HttpReply,
  type HttpRequest,
  parseJson,
  type RateLimit,
  readJson,
  readText,
} from "@/lib/platform/http";
import type { VendorCall } from "./vendor";

export interface Service {
  id: string;
  name: string;
  origin: string;
  callsPerMinute: number;
  headers?: Record<string, string>;
  /** For a service that reports its rate limit otherwise than by HTTP 429. */
  isExceeded?: RateLimit["isExceeded"];
}

export interface ServiceRequest<T>
  extends Pick<HttpRequest, "json" | "maxBytes" | "binary" | "confidential" | "followRedirect"> {
  path: string;
  query?: Record<string, string | number>;
  /** The fields in use. */
  schema: ZodType<T>;
  /** How long the reply may be reused. */
  ttlMs: number;
  /** Calls of the service's rate limit to leave for more pressing requests. One, unless set. */
  spare?: number;
  /** Whether a reply means that the vendor has nothing, which is HTTP 404 unless set. May throw the vendor's error. */
  isAbsent?: (reply: HttpReply) => boolean;
  /** For a large reply: keeps only the fields in use. The schema must be able to read its own output. */
  condense?: boolean;
  /** For a long list that every dossier reads: an unchanged reply gives the same value again, so do not alter it. */
  memoise?: boolean;
  /** Turns a reply that is not JSON into what `schema` reads. */
  toJson?: (text: string) => unknown;
}

const memos = new WeakMap<ZodType, { text: string; body: unknown }>();

/** Asks a vendor within its rate limit. Null when it has nothing. A reply that cannot be read is never cached. */
export async function askService<T>(
  call: VendorCall,
  service: Service,
  request: ServiceRequest<T>,
): Promise<T | null> {
  const {
    path,
    query = {},
    schema,
    ttlMs,
    spare = 1,
    isAbsent,
    condense,
    memoise,
    toJson,
    ...rest
  } = request;
  const { env } = call.config;
  const read = (reply: HttpReply): T | null => {
    if (isAbsent ? isAbsent(reply) : reply.status === 404) return null;
    const needsConverting = toJson && parseJson(reply.text) === undefined;
    return readJson(
      needsConverting ? { ...reply, text: JSON.stringify(toJson(readText(reply))) } : reply,
      schema,
    );
  };
  const validate = (reply: HttpReply): string => {
    const body = read(reply);
    return condense && body !== null ? JSON.stringify(body) : reply.text;
  };
  const search = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
  const calls = env[`PARLEY_PACE_${service.id.toUpperCase()}`];
  const reply = await call.http.request({
    ...rest,
    service: service.name,
    url: `${serviceOrigin(env, service.id, service.origin)}${path}${search.size ? `?${search}` : ""}`,
    headers: service.headers,
    signal: call.signal,
    urgent: call.urgent,
    rateLimit: {
      calls: calls ?? service.callsPerMinute,
      perMs: MINUTE_MS,
      spare,
      isExceeded: service.isExceeded,
    },
    cache: ttlMs > 0 ? { ttlMs, validate } : undefined,
  });
  if (!memoise) return read(reply);
  const last = memos.get(schema);
  const body = last?.text === reply.text ? (last.body as T | null) : read(reply);
  memos.set(schema, { text: reply.text, body });
  return body;
}

/** How long a price for a fill may be reused. */
export function priceTtlMs({ config }: VendorCall): number {
  return config.env.PARLEY_PRICE_CACHE_SECONDS * 1000;
}

/** A token that every vendor of its chain knows, for probes. */
export function probeToken(chain: RealChainId): TokenRef {
  return { chain, address: CHAINS[chain].usdc.address };
}
