import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { APP_ROOT } from "../support/paths";

const read = (file) => readFileSync(join(APP_ROOT, file), "utf8");

/** Set by Parley for its own child, or an older name that still works. */
const UNLISTED = ["PARLEY_INTERNAL_DATABASE_URL", "GOOGLE_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"];

test(".env.example names every setting that the source reads", () => {
  const source = globSync("{lib,cli,app}/**/*.ts", { cwd: APP_ROOT })
    .filter((file) => !file.includes("generated"))
    .map(read)
    .join();
  const names = new Set(source.match(/\b(PARLEY_[A-Z_]+|[A-Z]+_[A-Z_]*API_KEY)\b/g));
  expect(names.size).toBeGreaterThan(20);
  expect(
    [...names].filter((name) => !UNLISTED.includes(name) && !read(".env.example").includes(name)),
  ).toEqual([]);
});
