import { isLoopback } from "./loopback";

const SAFE_METHODS = ["GET", "HEAD", "OPTIONS"];

/** A name or a bracketed IPv6 address, then perhaps a port. */
const HOST = /^(\[[^\]]+\]|[^:]+)(?::\d{1,5})?$/;

/**
 * Why a request must be refused, or null. With no sign-in, this is all that keeps a page in the user's browser
 * from acting as the user. `X-Forwarded-Host` is never read, since a page can set it.
 */
export function whyForeign({ method, headers }: Pick<Request, "method" | "headers">): string | null {
  // A hostile name can be pointed at 127.0.0.1, but the browser still sends that name. Any port will do,
  // because a tunnel changes it.
  const host = headers.get("host")?.toLowerCase() ?? "";
  if (!isLoopback(HOST.exec(host)?.[1] ?? "")) {
    return "Parley answers only at a loopback address, such as 127.0.0.1 or localhost.";
  }
  const origin = headers.get("origin");
  if (origin !== null && origin !== `http://${host}`) {
    return "Parley does not take requests from pages at another origin.";
  }
  // Another port of this host is "same-site". Scripts send neither this header nor an origin.
  const site = headers.get("sec-fetch-site");
  if (!SAFE_METHODS.includes(method) && site !== null && !["same-origin", "none"].includes(site)) {
    return "Parley does not take changes from another site.";
  }
  return null;
}
