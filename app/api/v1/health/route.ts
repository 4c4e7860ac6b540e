import { respondWithHealth } from "@/app/_server/health";
import manifest from "@/package.json";

export const dynamic = "force-dynamic";

export function GET(): Promise<Response> {
  return respondWithHealth(({ queues }) => ({
    status: "ok",
    name: "parley",
    version: manifest.version,
    queues,
  }));
}
