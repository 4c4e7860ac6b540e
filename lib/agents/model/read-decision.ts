import { type ZodObject, z } from "zod";

export type Reading<T> = { value: T } | { fault: string };

/** Tolerates a code fence, words around the object and nulls left out. The last object is the answer. */
export function readDecision<Schema extends ZodObject>(
  reply: string,
  schema: Schema,
): Reading<z.infer<Schema>> {
  const object = objectsIn(reply).at(-1);
  if (!object) return { fault: "it holds no JSON object" };
  const nulls = Object.fromEntries(Object.keys(schema.shape).map((field) => [field, null]));
  const parsed = schema.safeParse({ ...nulls, ...object });
  if (parsed.success) return { value: parsed.data };
  const faults = parsed.error.issues.map(({ path, message }) =>
    [path.join("."), message].filter(Boolean).join(": "),
  );
  return { fault: faults.join("; ") };
}

export function jsonSchemaOf(schema: ZodObject): Record<string, unknown> {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { target: "draft-7" });
  return rest;
}

/** Decisions are flat, so an object is a pair of braces with no other brace between them outside a string. */
const FLAT_OBJECT = /\{\s*(?=")(?:"(?:[^"\\]|\\.)*"|[^{}"])*\}/g;

function objectsIn(text: string): object[] {
  return (text.match(FLAT_OBJECT) ?? []).flatMap((candidate) => {
    try {
      // Small models break lines inside strings, which JSON forbids.
      return JSON.parse(candidate.replace(/[\n\r\t]/g, " ")) as object;
    } catch {
      return [];
    }
  });
}
