import type { Analyst, RunSettings } from "@/lib/core/desks/settings";
import type { Step, StepInfo } from "@/lib/core/runs/steps";
import type { Role } from "./role";
import { fundamentals, market, news, social, web } from "./roles/analysts";
import { bear, bull } from "./roles/debaters";
import { limits } from "./roles/limits";
import { portfolioManager } from "./roles/portfolio-manager";
import { researchManager } from "./roles/research-manager";
import { reviewTrader } from "./roles/review-trader";
import { bold, cautious, neutral } from "./roles/risk-voices";
import { foundNewSources, secondLook } from "./roles/second-look";
import { trader } from "./roles/trader";

export interface GraphNode {
  info: StepInfo;
  role: Role;
  /** An optional step runs only when this holds of the steps before it. */
  when?(earlier: readonly Step[]): boolean;
}

/** Steps that run at once. Each reads the waves before its own. */
export type Wave = GraphNode[];

type Shape = Pick<RunSettings, "rounds" | "fast" | "analysts" | "review">;

const ANALYSTS: Record<Analyst, Role> = { market, fundamentals, news, social, web };

export function graph(shape: Shape): Wave[] {
  const proposer = shape.review ? reviewTrader : trader;
  return [
    atOnce(...shape.analysts.map((name) => ANALYSTS[name])),
    ...debate(shape, bull, bear),
    atOnce(researchManager),
    atOnce(proposer),
    atOnce(secondLook),
    revision(researchManager, foundNewSources),
    revision(proposer, foundNewSources),
    atOnce(limits),
    atOnce(bold, neutral, cautious),
    atOnce(portfolioManager),
  ];
}

/** Only the steps that a proposal rests on when there is no research and nobody reads the prose. */
export function decisionGraph({ review }: Shape): Wave[] {
  return [researchManager, review ? reviewTrader : trader, limits, portfolioManager].map((role) =>
    atOnce(role),
  );
}

/** Every step of a run, in order. */
export function agenda(shape: Shape): StepInfo[] {
  return graph(shape).flatMap((wave) => wave.map((node) => node.info));
}

function nodeOf(role: Role, info: Partial<StepInfo> = {}): GraphNode {
  const { name, title, stage } = role;
  return { role, info: { key: name, role: name, title, stage, round: null, ...info } };
}

function atOnce(...roles: Role[]): Wave {
  return roles.map((role) => nodeOf(role));
}

function debate({ rounds, fast }: Shape, ...sides: Role[]): Wave[] {
  return Array.from({ length: rounds }, (_, index) => index + 1).flatMap((round) => {
    const turns = sides.map((side) => nodeOf(side, { key: `${side.name}-${round}`, round }));
    return fast ? [turns] : turns.map((turn) => [turn]);
  });
}

/** A role's second turn. It belongs to the stage of the second look, which it follows. */
function revision(role: Role, when: GraphNode["when"]): Wave {
  const { stage } = secondLook;
  const info = {
    key: `${role.name}-revised`,
    title: `${role.title}, revised`,
    stage,
    optional: true,
  } as const;
  return [{ ...nodeOf(role, info), when }];
}
