"use server";

import { z } from "zod";
import type { Result } from "@/lib/core/errors";
import type { SellRequest } from "@/lib/core/portfolio";
import type { Approval, ApprovalOutcome, OrderView, TradeView } from "@/lib/core/trades";
import * as orders from "@/lib/workflows/orders/cancel";
import { sellPosition } from "@/lib/workflows/orders/sell";
import { submitSigned } from "@/lib/workflows/orders/sign";
import { approveProposal } from "@/lib/workflows/proposals/approve";
import { rejectProposal } from "@/lib/workflows/proposals/reject";
import { repriceProposal } from "@/lib/workflows/proposals/reprice";
import { AccountChoice, Chain, Id, parseInput } from "../input";
import { attempt } from "../respond";

const ApprovalInput = z.object({
  runId: Id,
  account: AccountChoice,
  sizeUsd: z.number().optional(),
  acknowledged: z.array(z.string()).optional(),
});

const SellInput = z.object({
  orderId: Id,
  accountId: Id,
  token: z.object({ chain: Chain, address: z.string() }),
  sizePct: z.number(),
});

export async function approve(approval: Approval): Promise<Result<ApprovalOutcome>> {
  return attempt((session) => approveProposal(session, parseInput(ApprovalInput, approval)));
}

export async function reject(runId: string, reason: string): Promise<Result<TradeView>> {
  return attempt((session) => rejectProposal(session, parseInput(Id, runId), parseInput(z.string(), reason)));
}

export async function reprice(runId: string): Promise<Result<TradeView>> {
  return attempt((session) => repriceProposal(session, parseInput(Id, runId)));
}

export async function sell(request: SellRequest): Promise<Result<OrderView>> {
  return attempt((session) => sellPosition(session, parseInput(SellInput, request)));
}

export async function submit(attemptId: string, signedTransaction: string): Promise<Result<OrderView>> {
  return attempt((session) =>
    submitSigned(session, parseInput(Id, attemptId), parseInput(z.base64(), signedTransaction)),
  );
}

export async function cancelOrder(orderId: string): Promise<Result<OrderView>> {
  return attempt((session) => orders.cancelOrder(session, parseInput(Id, orderId)));
}
