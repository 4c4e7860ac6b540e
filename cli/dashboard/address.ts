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
    const message = (await isParleyAt(address, AbortSignal.timeout(3000)))
      ? `Parley is already running at ${dashboardUrl(address)}`
      : `Port ${port} is in use by another program. Stop that program, or set PORT to a free port.`;
    throw new ParleyError("port_busy", message, { cause });
  }
}

/** Whether a healthy Parley answers there. */
export async function isParleyAt(address: Address, signal: AbortSignal): Promise<boolean> {
  try {
    const reply = await fetch(`${dashboardUrl(address)}/api/v1/health`, { redirect: "error", signal });
    return (await reply.json()).name === "parley";
  } catch {
    return false;
  }
}
