import { posix } from "node:path";

/** Top to bottom. A folder imports only from rows below its own. */
const ROWS = [
  ["app", "cli", "proxy.ts"],
  ["components"],
  ["lib/workflows"],
  ["lib/execution", "lib/portfolio", "lib/record"],
  ["lib/agents", "lib/research", "lib/market", "lib/chain"],
  ["lib/audit", "lib/risk", "lib/platform"],
  ["lib/core"],
];

/** Folders that may use less than their row allows. */
const ONLY: Record<string, string[]> = {
  components: ["lib/core"],
  // The graph is handed everything that does I/O, so that it also runs in memory.
  "lib/agents": ["lib/audit", "lib/risk", "lib/core"],
};

const PURE = ["lib/core", "lib/audit", "lib/risk", "lib/agents"];

const IMPORT = /(?:\bfrom|\bimport\s*\(?)\s*["']([^"'\s]+)["']/g;

const folderOf = (path: string): string | undefined =>
  ROWS.flat().find((folder) => path === folder || path.startsWith(`${folder}/`));

const rowOf = (folder: string): number => ROWS.findIndex((row) => row.includes(folder));

/** `file` is relative to the project's root, with forward slashes. */
export function layoutViolations(file: string, source: string): string[] {
  const folder = folderOf(file);
  if (!folder) return [`${file} is in no folder of the layout`];
  return [...source.matchAll(IMPORT)]
    .flatMap(([, specifier]) => specifier ?? [])
    .filter((specifier) => !mayImport(folder, file, specifier))
    .map((specifier) => `${file} must not import ${specifier}`);
}

function mayImport(folder: string, file: string, specifier: string): boolean {
  if (!/^(@\/|\.)/.test(specifier)) return mayImportPackage(folder, specifier);

  const path = specifier.startsWith("@/")
    ? posix.normalize(specifier.slice(2))
    : posix.join(file, "..", specifier);
  if (path === "package.json" || path.startsWith("node_modules/")) return true;
  const target = folderOf(path);
  if (!target) return false;
  return target === folder || (ONLY[folder]?.includes(target) ?? rowOf(target) > rowOf(folder));
}

function mayImportPackage(folder: string, name: string): boolean {
  // The worker and the command line are bundled without Next.js.
  if (/^(next|server-only)($|\/)/.test(name)) return ["app", "components", "proxy.ts"].includes(folder);
  return !(PURE.includes(folder) && name.startsWith("node:"));
}
