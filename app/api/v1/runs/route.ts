import { parseInput, StartRequest } from "@/app/_server/input";
import { jsonBody, respond } from "@/app/_server/respond";
import type { Problem } from "@/lib/core/errors";
import { startRun } from "@/lib/workflows/runs/start";

const AMBIGUOUS: Problem = {
  code: "ambiguous_token",
  message: "Several tokens fit. Send the chain and address of one.",
};

export function POST(request: Request): Promise<Response> {
  return respond(async (session) => {
    const outcome = await startRun(session, parseInput(StartRequest, await jsonBody(request)));
    return "id" in outcome ? outcome : Response.json({ error: AMBIGUOUS, ...outcome }, { status: 400 });
  });
}
