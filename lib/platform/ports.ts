import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

/** Listens for a moment and returns the port. Rejects with the system's error if it cannot be used. */
export async function tryPort(host: string, port: number): Promise<number> {
  const server = createServer().listen(port, host);
  await once(server, "listening");
  const address = server.address() as AddressInfo;
  await once(server.close(), "close");
  return address.port;
}

export function freePort(): Promise<number> {
  return tryPort("127.0.0.1", 0);
}
