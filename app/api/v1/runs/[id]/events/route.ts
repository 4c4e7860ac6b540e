import { z } from "zod";
import { eventStream } from "@/app/_server/event-stream";
import { parseInput } from "@/app/_server/input";
import { type IdParams, respond } from "@/app/_server/respond";
import { followRun } from "@/lib/workflows/runs/follow";
import { findRun } from "@/lib/workflows/runs/read";

const Cursor = z
  .string()
  .regex(/^\d{1,9}$/, "The last event's id must be a whole number")
  .transform(Number);

export function GET(request: Request, { params }: IdParams): Promise<Response> {
  return respond(async (session) => {
    const { id } = await findRun(session, (await params).id);
    const cursor =
      request.headers.get("last-event-id") ?? new URL(request.url).searchParams.get("after") ?? "0";
    const after = parseInput(Cursor, cursor);

    return eventStream(async function* (signal) {
      for await (const batch of followRun(session, id, after, signal)) {
        yield batch.map(({ seq, event }) => `id: ${seq}\ndata: ${JSON.stringify(event)}\n\n`).join("") ||
          ": waiting\n\n";
      }
    });
  });
}
