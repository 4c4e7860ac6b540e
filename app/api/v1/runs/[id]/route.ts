import { type IdParams, respond } from "@/app/_server/respond";
import { readRun } from "@/lib/workflows/runs/read";

export function GET(_request: Request, { params }: IdParams): Promise<Response> {
  return respond(async (session) => readRun(session, (await params).id));
}
