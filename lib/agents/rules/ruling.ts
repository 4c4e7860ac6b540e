import type { Proposal } from "@/lib/core/decisions";
import { resultsWith } from "@/lib/core/limits";
import { type Briefing, decided } from "../briefing";
import { inWords, sentences } from "../markdown";
import { caseFor } from "./score";
import { argue, type Signal } from "./signal";

/** A bearish signal of this weight halves a buy. */
const SERIOUS_WEIGHT = 2;

type Ruling = Pick<Proposal, "verdict" | "confidence" | "rationale"> & { sizePct: number | null };

export function seriousRisk({ dossier }: Briefing): Signal | undefined {
  return caseFor("bear", dossier).find((signal) => signal.weight >= SERIOUS_WEIGHT);
}

export function rulingByRules(briefing: Briefing): Ruling {
  const { bestFor, bestAgainst } = decided(briefing.earlier, "plan").plan;
  const { action, confidence } = decided(briefing.earlier, "idea").idea;
  const { sizing } = decided(briefing.earlier, "limits");
  const approve = (...rationale: Parameters<typeof sentences>): Ruling => ({
    verdict: "APPROVE",
    sizePct: null,
    confidence,
    rationale: sentences(...rationale),
  });

  const blocks = resultsWith(sizing, "blocked").map(({ label }) => label.toLowerCase());
  if (action === "BUY" && sizing.sizePct === 0) {
    const rationale = `The evidence favours a buy, but the desk's limits block it. Failed: ${inWords(blocks)}.`;
    return { verdict: "REJECT", sizePct: null, confidence, rationale };
  }
  if (action === "HOLD")
    return approve(bestFor, bestAgainst, "Neither side leads by enough to pay for a trade.");
  if (action === "SELL") {
    const held = sizing.sizePct > 0;
    return approve(
      bestAgainst,
      `The bear has the better case, ${held ? "so sell" : "and nothing is held, so stay out"}.`,
    );
  }

  const risk = seriousRisk(briefing);
  const grounds = caseFor("bull", briefing.dossier)[0]?.statement;
  if (!risk)
    return approve("The bull has the better case.", grounds, "One risk is worth watching.", bestAgainst);
  const cut = approve(
    "The bull has the better case.",
    grounds,
    "One risk calls for a smaller order.",
    argue(risk),
  );
  return { ...cut, sizePct: sizing.sizePct / 2 };
}
