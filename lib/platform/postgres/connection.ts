import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";

const RECONNECT_DELAY_MS = 300;

export interface KeptConnection {
  /** The live client, or null while the server is away. */
  current(): pg.Client | null;
  close(): Promise<void>;
}

/**
 * Keeps one connection open across restarts of the server, for state that lives in a session: LISTEN and
 * advisory locks. `setUp` runs on every new connection. Only the first attempt can reject.
 */
export async function keepConnected(
  url: string,
  setUp: (client: pg.Client) => Promise<unknown>,
): Promise<KeptConnection> {
  let current: pg.Client | null = null;
  let closed = false;

  async function connect(): Promise<void> {
    const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5000, keepAlive: true });
    // Unheard, an error would end the process. The `end` event that follows it does the work.
    client.on("error", () => {});
    try {
      await client.connect();
      await setUp(client);
    } catch (error) {
      await client.end();
      throw error;
    }
    if (closed) return client.end();
    current = client;
    client.once("end", () => void reconnect());
  }

  async function reconnect(): Promise<void> {
    current = null;
    while (!closed && !current) {
      await sleep(RECONNECT_DELAY_MS);
      if (!closed) await connect().catch(() => {});
    }
  }

  await connect();
  return {
    current: () => current,
    async close() {
      closed = true;
      await current?.end();
    },
  };
}
