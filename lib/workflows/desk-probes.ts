import { ParleyError } from "@/lib/core/errors";
import { probeJupiter } from "@/lib/execution/jupiter/probe";
import { probeOneInch } from "@/lib/execution/oneinch/probe";
import type { Probe } from "./doctor";
import { probeModels } from "./engine";
import { chooseModels } from "./models/choice";

export const MODELS_PROBE: Probe = {
  id: "models",
  name: "Language models",
  supplies: "Reports, the debate and decisions",
  whyOff: (env) =>
    chooseModels(env)
      ? null
      : "None is set, so fixed rules play every role. OPENAI_API_KEY or PARLEY_MODEL_QUICK would add written analysis.",
  async run(platform) {
    const problem = (await probeModels(platform)).find((result) => result.problem)?.problem;
    if (problem) throw new ParleyError(problem.code, problem.message);
  },
};

export const JUPITER_PROBE: Probe = {
  id: "jupiter",
  name: "Jupiter",
  supplies: "Swaps on Solana",
  key: { variables: ["JUPITER_API_KEY"], required: false, adds: "A higher rate limit." },
  run: probeJupiter,
};

export const ONEINCH_PROBE: Probe = {
  id: "oneinch",
  name: "1inch",
  supplies: "Swaps on EVM chains",
  key: {
    variables: ["ONEINCH_API_KEY"],
    required: true,
    adds: "A free key from business.1inch.com/portal lets your wallet swap on the seven EVM chains.",
  },
  run: probeOneInch,
};
