import { z } from "zod";

/** A backup is gzipped JSON lines: a header, each table followed by its rows, and a trailer. */
export const FORMAT = "parley-backup";
export const VERSION = 1;

export const Header = z.object({
  format: z.literal(FORMAT),
  version: z.number(),
  createdAt: z.string(),
  /** The names of the migrations that built the tables as they were saved. */
  migrations: z.array(z.string()),
});

const Table = z.object({ table: z.string(), columns: z.array(z.string()) });

/** Each value as PostgreSQL writes it, which it reads back exactly, whatever the type. */
const Row = z.array(z.string().nullable());

const Job = z.object({ name: z.string(), data: z.looseObject({}).nullable(), startAfter: z.string() });

const Trailer = z.object({
  rows: z.number(),
  sequences: z.array(z.object({ name: z.string(), value: z.string() })),
  jobs: z.array(Job),
});

export const Line = z.union([Row, Table, Trailer]);

export type Header = z.infer<typeof Header>;
export type Table = z.infer<typeof Table>;
export type Row = z.infer<typeof Row>;
export type Job = z.infer<typeof Job>;
export type Trailer = z.infer<typeof Trailer>;
export type Line = z.infer<typeof Line>;
