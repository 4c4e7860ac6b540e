import { globSync, readFileSync } from "node:fs";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import { type DiffTarget, SchemaEngine } from "@prisma/schema-engine-wasm";

/** The schema as one text. It is kept as one file for each area. */
export function readSchema(root: string): string {
  return globSync(`${root}/prisma/*.prisma`)
    .map((file) => readFileSync(file, "utf8"))
    .join("\n");
}

function target(schema: string | null): DiffTarget {
  return schema === null
    ? { tag: "empty" }
    : { tag: "schemaDatamodel", files: [{ path: "schema.prisma", content: schema }] };
}

/**
 * The SQL that takes one Prisma schema to another. It uses the WebAssembly engine because the native one is a
 * separate download. The engine asks the server at `databaseUrl` for its version and changes nothing there.
 */
export async function schemaDiff(from: string | null, to: string, databaseUrl: string): Promise<string> {
  const adapter = bindMigrationAwareSqlAdapterFactory(
    new PrismaPg({ connectionString: databaseUrl, allowExitOnIdle: true }),
  );
  const engine = await SchemaEngine.new({ datamodels: [["schema.prisma", to]] }, () => {}, adapter);
  const { stdout } = await engine.diff({
    from: target(from),
    to: target(to),
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  return stdout ?? "";
}
