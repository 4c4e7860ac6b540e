import type { ResearchPolicy } from "@/lib/core/settings";
import { isPracticeSymbol, type PracticeSymbol, type Token } from "@/lib/core/tokens";
import type { DomainRules } from "@/lib/research/domains";
import type { Finding } from "@/lib/research/finding";
import type { ResearchRequest } from "@/lib/research/request";
import { findAnswer } from "@/lib/research/research";
import type { Session } from "../session";
import { spendResearchCall, spendSearch } from "./quota";

export interface ResearchRun {
  id: string;
  deskId: string;
  policy: ResearchPolicy;
}

/** The role that the searches and questions before the reports are made for. */
export const WEB_ANALYST = "web";

export function domainRules({ allowDomains, denyDomains }: ResearchPolicy): DomainRules {
  return { allow: allowDomains, deny: denyDomains };
}

/** Null for a real token. */
export function practiceSymbol({ chain, address }: Token): PracticeSymbol | null {
  return chain === "practice" && isPracticeSymbol(address) ? address : null;
}

/** One call to the real provider, inside the desk's rate limit and the server's search quota. */
export async function askProvider(
  session: Session,
  { deskId, policy }: Omit<ResearchRun, "id">,
  request: ResearchRequest,
  signal?: AbortSignal,
): Promise<Finding> {
  signal?.throwIfAborted();
  await spendResearchCall(session, deskId, policy.maxCallsPerHour);
  return findAnswer(session, () => spendSearch(session), request, signal);
}
