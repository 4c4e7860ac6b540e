import { z } from "zod";
import { Chain, parseInput } from "@/app/_server/input";
import { respond } from "@/app/_server/respond";
import { readFunds } from "@/lib/workflows/accounts/funds";

const Query = z.object({ chain: Chain, token: z.string(), wallet: z.string().optional() });

export function GET(request: Request): Promise<Response> {
  return respond(async (session) => {
    const { chain, token, wallet } = parseInput(Query, Object.fromEntries(new URL(request.url).searchParams));
    return readFunds(session, { chain, address: token }, wallet ?? null);
  });
}
