// Fails when a folder imports from its own row or one above it.
import { globSync, readFileSync } from "node:fs";
import { layoutViolations } from "./layout";

const files = globSync(["{app,cli,components,lib}/**/*.{ts,tsx}", "proxy.ts"], {
  exclude: ["lib/platform/generated/**"],
});
const violations = files.flatMap((file) =>
  layoutViolations(file.replaceAll("\\", "/"), readFileSync(file, "utf8")),
);

for (const violation of violations) console.error(violation);
console.log(`Layout: ${files.length} files checked, ${violations.length} violations.`);
process.exitCode = violations.length === 0 ? 0 : 1;
