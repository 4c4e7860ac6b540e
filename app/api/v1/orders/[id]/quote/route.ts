import { type IdParams, respond } from "@/app/_server/respond";
import { quoteOrder } from "@/lib/workflows/orders/sign";

export function POST(_request: Request, { params }: IdParams): Promise<Response> {
  return respond(async (session) => quoteOrder(session, (await params).id));
}
