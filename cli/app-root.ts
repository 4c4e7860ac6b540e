import { dirname } from "node:path";

/** This file and the bundle that it ends up in are both one folder below the root. */
export const APP_ROOT = dirname(import.meta.dirname);
