import { hash } from "node:crypto";
import { PrismaPg } from "@prisma/adapter-pg";
import { storableText } from "@/lib/core/text";
import { type Prisma, PrismaClient } from "./generated/client";
import type { Log } from "./log";
import { PostgresClient } from "./postgres/client";

export type Db = PrismaClient;

/** The database, or one transaction in it. */
export type Tx = Prisma.TransactionClient;

/**
 * Prisma's adapter sends a time with no offset and drops the offset of one that it reads, which is right only in
 * UTC. `SET` outranks the settings of the server, the database, the role and the URL.
 */
const SESSION_SETTINGS = "SET TimeZone = 'UTC'; SET DateStyle = ISO";

/** PostgreSQL keeps a named statement parsed and planned, which for most queries is most of their cost. */
function statementName({ sql }: { sql: string }): string {
  return hash("sha1", sql);
}

/** Each idle connection holds megabytes in PostgreSQL, so only `warm` of them outlive a pause in the work. */
export function connectDb(url: string, log: Log, warm = 0): Db {
  const onError = (err: Error): void => log.warn({ err }, "A database connection was lost");
  const adapter = new PrismaPg(
    {
      connectionString: url,
      Client: PostgresClient,
      max: 10,
      connectionTimeoutMillis: 10_000,
      min: warm,
      idleTimeoutMillis: 10_000,
      // A process frozen inside a transaction would otherwise hold its row locks for good.
      idle_in_transaction_session_timeout: 5000,
      onConnect: (client) => client.query(SESSION_SETTINGS),
    },
    { onPoolError: onError, onConnectionError: onError, statementNameGenerator: statementName },
  );
  return new PrismaClient({
    adapter,
    transactionOptions: { maxWait: 10_000, timeout: 15_000 },
    // Prisma writes some dates into a query's plan, so every run adds plans that are never used again.
    queryPlanCacheMaxSize: 200,
  });
}

/** JSON text that PostgreSQL accepts as jsonb, whatever a model or a vendor put in the strings. */
export function toJsonText(value: unknown): string {
  return JSON.stringify(value, (_key, item) => (typeof item === "string" ? storableText(item) : item));
}

export function toJson(value: object): Prisma.InputJsonValue {
  return JSON.parse(toJsonText(value));
}

/** Reads back what `toJson` stored. Only Parley writes these columns, so they are not validated again. */
export function fromJson<T>(value: Prisma.JsonValue): T {
  return value as T;
}

export function toBigInt(amount: Prisma.Decimal): bigint {
  return BigInt(amount.toFixed());
}
