import type { NextConfig } from "next";

/** The content security policy needs a nonce for each request, so `proxy.ts` sets that. */
const SECURITY_HEADERS = {
  "X-Frame-Options": "DENY",
  "X-Content-Type-Options": "nosniff",
  "Cross-Origin-Resource-Policy": "same-origin",
  // Other sites get no referrer. With `no-referrer`, our own forms would post with `Origin: null`.
  "Referrer-Policy": "same-origin",
};

const config: NextConfig = {
  output: "standalone",
  // Otherwise a lockfile in any folder above this one moves the root, and the standalone server with it.
  outputFileTracingRoot: import.meta.dirname,
  // Without sharp the build holds no native code, so one release runs on every platform.
  images: { unoptimized: true },
  outputFileTracingExcludes: { "**": ["node_modules/sharp/**", "node_modules/@img/**", "dist/web/**"] },
  // `npm run check` checks the types; a user's first start need not wait for that.
  typescript: { ignoreBuildErrors: true },
  // In development Next.js would print each action's arguments, keys included.
  logging: { serverFunctions: false },
  poweredByHeader: false,
  agentRules: false,
  // Most pages are not visited in a day, and each would hold its code in memory.
  experimental: { agentUpgrade: false, preloadEntriesOnStart: false },
  headers: async () => [
    { source: "/:path*", headers: Object.entries(SECURITY_HEADERS).map(([key, value]) => ({ key, value })) },
  ],
};

export default config;
