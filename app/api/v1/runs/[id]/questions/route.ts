import { z } from "zod";
import { eventStream } from "@/app/_server/event-stream";
import { parseInput } from "@/app/_server/input";
import { type IdParams, jsonBody, respond } from "@/app/_server/respond";
import { listExchanges, putQuestion, streamAnswer } from "@/lib/workflows/runs/questions";

const Question = z.object({ role: z.string(), question: z.string() });

export function GET(_request: Request, { params }: IdParams): Promise<Response> {
  return respond(async (session) => ({ questions: await listExchanges(session, (await params).id) }));
}

export function POST(request: Request, { params }: IdParams): Promise<Response> {
  return respond(async (session) => {
    const question = parseInput(Question, await jsonBody(request));
    const answering = await putQuestion(session, (await params).id, question);
    return eventStream(async function* () {
      for await (const event of streamAnswer(session, answering)) yield `data: ${JSON.stringify(event)}\n\n`;
    });
  });
}
