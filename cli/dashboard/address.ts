import { ParleyError } from "@/lib/core/errors";
import type { Config } from "@/lib/platform/config";
import { isLoopback } from "@/lib/platform/loopback";
import { tryPort } from "@/lib/platform/ports";

type Address = Pick<Config, "host" | "port">;

/** The host as `listen` takes it: IPv6 without brackets. */
export function listenHost({ host }: Address): string {
  return host.replace(/^\[(.*)\]$/, "$1");
}

export function dashboardUrl(address: Address): string {
  const host = listenHost(address);
  return `http://${host.includes(":") ? `[${host}]` : host}:${address.port}`;
}

export async function assertCanServe(address: Address): Promise<void> {
  const { host, port } = address;
  if (!isLoopback(host)) {
    throw new ParleyError(
      "bad_config",
      `PARLEY_HOST must be a loopback address such as 127.0.0.1, not "${host}". Parley has no sign-in, so ` +
        "anyone who could reach it could use your desk. From another computer, use an SSH tunnel.",
    );
  }
  try {
    await tryPort(listenHost(address), port);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code !== "EADDRINUSE") {
      const message = `Cannot listen at ${dashboardUrl(address)} (${code}). Check PARLEY_HOST and PORT.`;
      throw new ParleyError("bad_config", message, { cause });
    }
    const message = ["healthy", "no_database"].includes(await probe(address, AbortSignal.timeout(5000)))
      ? `Parley is already running at ${dashboardUrl(address)}`
      : `Port ${port} is in use by another program. Stop that program, or set PORT to a free port.`;
    throw new ParleyError("port_busy", message, { cause });
  }
}

export type Health = "healthy" | "no_database" | "other_reply" | "no_reply";

/** Asks whatever listens there for Parley's health. */
export async function probe(address: Address, signal: AbortSignal): Promise<Health> {
  const url = `${dashboardUrl(address)}/api/v1/health`;
  const reply = await fetch(url, { redirect: "manual", signal }).catch(() => null);
  if (!reply) return "no_reply";
  const body = await reply.json().catch(() => null);
  if (body?.name === "parley") return "healthy";
  return body?.error?.code === "database_unreachable" ? "no_database" : "other_reply";
}
