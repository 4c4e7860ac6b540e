import { flushCompileCache } from "node:module";

// Node saves its compile cache when it exits, but a signal ends the dashboard before that.
setTimeout(flushCompileCache, 10_000).unref();
