import { ParleyError } from "@/lib/core/errors";
import { RULES_CANNOT_ANSWER } from "@/lib/core/runs/questions";
import { NO_USAGE } from "@/lib/core/runs/steps";
import type { Attribution, Engine } from "../engine";

const BY_RULES: Attribution = { author: "rules", model: null, usage: NO_USAGE, prompt: null };

/** Plays every role by fixed scoring of the facts, with no language model. */
export const rulesEngine: Engine = {
  async write(task, draft) {
    const text = task.byRules();
    for (const paragraph of text.split(/(?<=\n\n)/)) draft.write(paragraph);
    return { value: text, by: BY_RULES };
  },
  // The rules answer to the same checks as a model.
  async decide({ schema, byRules, faults }) {
    const value = schema.parse(byRules());
    const found = faults?.(value) ?? [];
    if (found.length > 0) throw new Error(`The rules made a decision that is not valid: ${found.join("; ")}`);
    return { value, by: BY_RULES };
  },
  respond: () => Promise.reject(new ParleyError("wrong_state", RULES_CANNOT_ANSWER)),
};
