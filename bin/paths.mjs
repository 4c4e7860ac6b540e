import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

export const ROOT = dirname(import.meta.dirname);

/** A packed release holds the builds and none of the source. */
export const IS_CHECKOUT = existsSync(join(ROOT, "cli", "main.ts"));

/** Where Node keeps what it compiled from the bundles. It does without if it cannot write there. */
export const COMPILE_CACHE = join(ROOT, "node_modules", ".cache", "parley");
