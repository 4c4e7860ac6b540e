import { z } from "zod";
import { cancelWaitingEntry } from "@/lib/orders/entries/end-entries";
import { listWaitingEntries } from "@/lib/orders/entries/rows";
import { operation } from "./operation";

const WaitingEntry = z.object({
  id: z.string(),
  runId: z.string(),
  account: z.object({ id: z.string(), kind: z.enum(["paper", "wallet"]) }),
  token: z.object({ chain: z.string(), address: z.string(), symbol: z.string() }),
  kind: z.enum(["limit", "breakout"]),
  levelUsd: z.number(),
  sizeUsd: z.number(),
  boughtUsd: z.number().describe("While it is open, what its order at a venue has bought so far."),
  status: z
    .enum(["waiting", "alerted", "filled", "cancelled", "expired"])
    .describe("`alerted` has reached its level, and waits for its owner to buy in the dashboard"),
  expiresAt: z.string(),
  note: z.string().nullable(),
});

export const list = operation(
  {
    method: "GET",
    path: "/entries",
    summary: "List the approved buys that still wait for their level, newest first",
    reply: z.object({ entries: z.array(WaitingEntry) }),
  },
  async (session) => ({ entries: await listWaitingEntries(session) }),
);

export const cancel = operation(
  {
    method: "POST",
    path: "/entries/{id}/cancel",
    summary: "Cancel a waiting entry. What its plan has already bought stays",
    reply: WaitingEntry,
  },
  (session, { id }) => cancelWaitingEntry(session, id),
);
