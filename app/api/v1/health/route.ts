import { getPlatform } from "@/app/_server/platform";
import { isParleyError, type Problem, toProblem } from "@/lib/core/errors";
import manifest from "@/package.json";

export const dynamic = "force-dynamic";

const UNREACHABLE: Problem = { code: "database_unreachable", message: "Parley cannot reach its database." };

export async function GET(): Promise<Response> {
  try {
    const { db } = await getPlatform();
    await db.$queryRaw`SELECT 1`;
    return Response.json({ status: "ok", name: "parley", version: manifest.version });
  } catch (error) {
    return Response.json({ error: isParleyError(error) ? toProblem(error) : UNREACHABLE }, { status: 503 });
  }
}
