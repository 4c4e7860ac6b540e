import { readFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";

/** One query on the embedded database in `home`. */
export async function sql(home, text, values = []) {
  const read = (...path) => readFileSync(join(home, "postgres", ...path), "utf8");
  const port = Number(read("data", "postmaster.pid").split("\n")[3]);
  const login = { user: "parley", password: read("password"), database: "postgres" };
  const client = new pg.Client({ host: "127.0.0.1", port, ...login });
  await client.on("error", () => {}).connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}
