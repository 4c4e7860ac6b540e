import { z } from "zod";
import { readPortfolio } from "@/lib/workflows/portfolio";
import { NO_INPUT, operation } from "./operation";
import { Position } from "./replies";

export const read = operation(
  {
    method: "GET",
    path: "/portfolio",
    summary: "Read every account's positions",
    input: NO_INPUT,
    reply: z.object({ positions: z.array(Position) }),
  },
  (session) => readPortfolio(session),
);
