import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { newestServer } from "@/scripts/setup/build-web.mjs";
import { APP_ROOT } from "@/tests/support/paths";

/** The built dashboard's own files. */
export const buildFolder = () => join(dirname(newestServer()), ".next");

const urlPath = (file) => `/${dirname(file).split(/[\\/]/).slice(1).join("/")}`;

/** Every way in, found from the source and the build, so that a new one is tested without being listed. */
export function findDoors() {
  const inApp = (name) => globSync(`app/**/${name}`, { cwd: APP_ROOT });
  const routes = inApp("route.ts").flatMap((file) => {
    const methods = readFileSync(join(APP_ROOT, file), "utf8").match(
      /(?<=export .*)\b(GET|POST|PUT|PATCH|DELETE)\b/g,
    );
    return [...new Set(methods)].map((method) => ({ method, path: urlPath(file) }));
  });
  const manifest = JSON.parse(
    readFileSync(join(buildFolder(), "server", "server-reference-manifest.json"), "utf8"),
  );
  const actions = Object.entries(manifest.node).map(([id, { workers, exportedName }]) => ({
    id,
    name: exportedName,
    path: urlPath(Object.keys(workers)[0]),
  }));
  return { routes, pages: inApp("page.tsx").map(urlPath), actions };
}

/** Fills a path's `[id]`, and its other variable parts with something that exists. */
export function fillPath(path, id) {
  const parts = {
    id,
    chain: "practice",
    address: "STEADY",
    key: path.includes("/facts/") ? "price" : "trader",
  };
  return path.replace(/\[([^\]]+)\]/g, (_, name) => parts[name] ?? "1");
}
