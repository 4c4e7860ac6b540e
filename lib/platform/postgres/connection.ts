import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { ParleyError } from "@/lib/core/errors";
import { PostgresClient } from "./client";

const RECONNECT_DELAY_MS = 300;

export interface PersistentConnection {
  close(): Promise<void>;
}

/**
 * Keeps one connection open across restarts of the server, for state that lives in a session: LISTEN and
 * advisory locks. `setUp` runs on every new connection, and `onFailure` after each attempt that failed. Only the first
 * attempt can reject.
 */
export async function keepConnected(
  url: string,
  setUp: (client: pg.Client) => Promise<unknown>,
  onFailure: () => Promise<void> = async () => {},
): Promise<PersistentConnection> {
  let current: pg.Client | null = null;
  let closed = false;

  async function open(): Promise<void> {
    const client = new PostgresClient({
      connectionString: url,
      connectionTimeoutMillis: 5000,
      keepAlive: true,
    });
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
      if (!closed) await open().catch(onFailure);
    }
  }

  await open();
  return {
    async close() {
      closed = true;
      await current?.end();
    },
  };
}

/** One connection. A process's first is made here, to migrate, so the error names DATABASE_URL. */
export async function connect(url: string): Promise<pg.Client & AsyncDisposable> {
  let address = "";
  try {
    const client = new PostgresClient({ connectionString: url, connectionTimeoutMillis: 5000 });
    address = ` at ${client.host}:${client.port}`;
    await client.connect();
    return Object.assign(client, { [Symbol.asyncDispose]: () => client.end() });
  } catch (cause) {
    const { message, code } = cause as NodeJS.ErrnoException;
    throw new ParleyError(
      "database_unreachable",
      `Cannot connect to PostgreSQL${address}: ${message || code}. Check DATABASE_URL, or unset it to use the embedded database.`,
      { cause },
    );
  }
}
