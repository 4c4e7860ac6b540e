import type { ZodType } from "zod";
import { isParleyError, ParleyError } from "@/lib/core/errors";
import type { Config } from "./config";
import { isLoopback } from "./loopback";
import { NoConnection, sendRequest } from "./send-request";

const DEFAULT_TIMEOUT_MS = 8000;
export const MEGABYTE = 1024 * 1024;

export interface HttpRequest {
  /** The service's name as users know it. Errors name this and never the URL, which may hold a key. */
  service: string;
  url: string;
  headers?: Record<string, string>;
  /** Makes the request a POST with this body. */
  json?: unknown;
  /** Sends `json` by this method instead. */
  method?: "DELETE";
  timeoutMs?: number;
  /** A larger reply is dropped. 8 MB unless set. */
  maxBytes?: number;
  /** The reply's `text` is then its bytes in base64. */
  binary?: boolean;
  signal?: AbortSignal;
  rateLimit?: RateLimit;
  /** Goes ahead of every request that is waiting for the same service's rate limit. For sells. */
  urgent?: boolean;
  /** Lets identical requests share one call and reuse its reply. */
  cache?: CachePolicy;
  /** The reply holds a credential, so it must never be kept as evidence. */
  confidential?: boolean;
  /** Follows one redirect, if it stays on the same origin. */
  followRedirect?: boolean;
}

/** At most `calls` calls to a service in any `perMs`, counted across processes. */
export interface RateLimit {
  calls: number;
  perMs: number;
  /** How many of those calls this request must leave for others. */
  spare?: number;
  /** A request that would have to wait longer for room fails at once. Five seconds unless set. */
  maxWaitMs?: number;
  /** For a service that reports its rate limit some other way than HTTP 429. */
  isExceeded?(reply: HttpReply): boolean;
  /** False where the caller retries by itself. Otherwise a short rate limit is waited out once. */
  retry?: boolean;
}

export interface CachePolicy {
  ttlMs: number;
  /** Returns the text to cache, or throws if the reply must not be cached. */
  validate(reply: HttpReply): string;
}

export interface HttpReply {
  service: string;
  status: number;
  /** With configured secrets blanked out. */
  text: string;
  /** When the service really answered, which for a cached reply is earlier than now. */
  time: Date;
  retryAfterMs?: number;
}

/** The only way out to the network. */
export interface Http {
  /** Resolves for every status, so that an adapter can read its vendor's error bodies. */
  request(request: HttpRequest): Promise<HttpReply>;
  /** For libraries that make their own requests. It keeps the offline guard and nothing else. */
  fetch: typeof fetch;
}

/** Sends each request as it comes. `sharedHttp` adds the rate limit and the cache. */
export function createHttp({ offline, redact }: Config): Http {
  async function request(options: HttpRequest): Promise<HttpReply> {
    const {
      service,
      url,
      headers,
      json,
      signal,
      timeoutMs = DEFAULT_TIMEOUT_MS,
      maxBytes = 8 * MEGABYTE,
    } = options;
    const timeout = AbortSignal.timeout(timeoutMs);
    try {
      const { status, body, ...response } = await sendRequest(offline ? loopbackOnly(url) : new URL(url), {
        method: options.method ?? (json === undefined ? "GET" : "POST"),
        headers,
        json,
        maxBytes,
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      });
      if (!body) {
        const message = `${service} sent a reply larger than ${maxBytes / MEGABYTE} MB.`;
        throw new ParleyError("service_bad_reply", message);
      }
      const text = options.binary ? body.toString("base64") : redact(body.toString("utf8"));
      const { location, "retry-after": retryAfter } = response.headers;
      const moved = options.followRedirect && location && URL.parse(location, url);
      if (moved && moved.origin === new URL(url).origin)
        return await request({ ...options, url: moved.href, followRedirect: false });
      return { service, status, text, time: new Date(), retryAfterMs: readRetryAfter(retryAfter) };
    } catch (cause) {
      signal?.throwIfAborted();
      if (isParleyError(cause, "offline")) {
        throw new ParleyError("offline", `${service} was not contacted, because PARLEY_OFFLINE is set.`);
      }
      if (isParleyError(cause)) throw cause;
      const what = timeout.aborted ? `did not answer within ${timeoutMs / 1000} s` : "could not be reached";
      throw new ParleyError("service_unreachable", `${service} ${what}.`, { cause });
    }
  }

  return { request, fetch: offline ? loopbackFetch : fetch };
}

/** Whether a request failed before any of it left this computer. */
export function neverConnected(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { cause } = error;
  return error instanceof NoConnection || isParleyError(error, "offline") || neverConnected(cause);
}

/** The body of a successful reply, checked against the fields in use. Any other reply throws. */
export function readJson<T>(reply: HttpReply, schema: ZodType<T>): T {
  return readPart(reply, parseJson(readText(reply)), schema);
}

/** The same for a part of a body that was already parsed. */
export function readPart<T>(reply: HttpReply, part: unknown, schema: ZodType<T>): T {
  const body = schema.safeParse(part);
  if (body.success) return body.data;
  throw new ParleyError("service_bad_reply", `${reply.service} sent a reply that Parley cannot read.`, {
    cause: body.error,
  });
}

/** The body of a successful reply. Any other reply throws. */
export function readText(reply: HttpReply): string {
  if (reply.status < 200 || reply.status > 299) throw statusError(reply);
  return reply.text;
}

/** Undefined when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The header holds seconds or a date. */
function readRetryAfter(header: string | undefined): number | undefined {
  if (!header) return undefined;
  const ms = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return ms > 0 ? ms : undefined;
}

function statusError({ service, status }: HttpReply): ParleyError {
  if (status === 429) {
    return new ParleyError(
      "service_rate_limited",
      `${service} is rate-limiting requests. Wait a minute and try again.`,
    );
  }
  if (status >= 500) return new ParleyError("service_unreachable", `${service} is failing (HTTP ${status}).`);
  return new ParleyError("service_refused", `${service} refused the request (HTTP ${status}).`);
}

function loopbackOnly(address: string | URL): URL {
  const url = new URL(address);
  if (!isLoopback(url.hostname)) {
    throw new ParleyError("offline", "Only loopback addresses are contacted while PARLEY_OFFLINE is set.");
  }
  if (url.hostname === "localhost") url.hostname = "127.0.0.1";
  return url;
}

const loopbackFetch: typeof fetch = async (input, init) => {
  const url = loopbackOnly(input instanceof Request ? input.url : input);
  return fetch(input instanceof Request ? new Request(url, input) : url, { ...init, redirect: "manual" });
};
