import { z } from "zod";
import { MAX_QUERY_LENGTH } from "@/lib/core/research";
import { plainLine } from "@/lib/core/text";
import type { AnswerOrQuery, DraftWriter, Engine, Tier } from "../engine";
import { askModel, type ModelQuery } from "./ask";
import { jsonAsker } from "./ask-json";
import type { Model } from "./model";
import { jsonSchemaOf, type ParsedReply, parseDecision } from "./parse-decision";
import type { ModelTool, ReplyFormat } from "./request";
import { holdsToolCall, visibleSoFar } from "./visible-text";

const TEXT: ReplyFormat = { type: "text" };

const researchInput = z.object({
  query: z.string().trim().min(1).describe("One question. The token's name and address are added for you."),
});

const RESEARCH: ModelTool = {
  name: "research",
  description: "Searches the web and returns cited sources. Use it only when the evidence cannot answer.",
  schema: jsonSchemaOf(researchInput),
};

export function modelEngine(models: Record<Tier, Model>): Engine {
  const askForJson = jsonAsker();

  return {
    async write(task, draft, signal) {
      const model = models[task.tier];
      const show = mirror(draft);
      const request: ModelQuery<string> = {
        prompt: task.prompt(),
        formats: [TEXT],
        onText: (reply) => show(visibleSoFar(reply, model.quirks)),
        read: ({ text }) => readProse(text),
      };
      const answer = await askModel(model, request, signal);
      show(answer.value);
      return answer;
    },

    async decide({ tier, prompt, schema, faults }, signal) {
      // As a refinement, so that a second attempt is told of these and the schema's own faults together.
      const checked = schema.superRefine((decision, context) => {
        for (const message of faults?.(decision) ?? []) context.addIssue({ code: "custom", message });
      });
      return askForJson(models[tier], prompt(), schema, (reply) => parseDecision(reply, checked), signal);
    },

    async respond({ tier, prompt, mayResearch }, draft, signal) {
      const show = mirror(draft);
      const request: ModelQuery<AnswerOrQuery> = {
        prompt,
        // A server that has no tools rejects the first, and is asked again without.
        formats: mayResearch ? [{ type: "text", tool: RESEARCH }, TEXT] : [TEXT],
        onText: (reply) => show(visibleSoFar(reply, models[tier].quirks)),
        read({ text, toolInput }) {
          const query = mayResearch && researchInput.safeParse(toolInput).data?.query;
          if (query) return { value: { query: plainLine(query, MAX_QUERY_LENGTH / 2) } };
          const prose = readProse(text);
          return "value" in prose ? { value: { text } } : prose;
        },
      };
      const answer = await askModel(models[tier], request, signal);
      show("text" in answer.value ? answer.value.text : "");
      return answer;
    },
  };
}

function readProse(text: string): ParsedReply<string> {
  if (holdsToolCall(text)) return { fault: "it tried to call a tool, and no tool can be called that way" };
  return text ? { value: text } : { fault: "it was empty" };
}

/**
 * Gives a function that takes the whole text so far and sends the draft what is new, restarting it if the text
 * changed.
 */
function mirror(draft: DraftWriter): (text: string) => void {
  let shown = "";
  return (text) => {
    // This runs for every word. `startsWith` compares a character at a time, and cost more than the audit.
    if (text.slice(0, shown.length) !== shown) {
      draft.restart();
      shown = "";
    }
    if (text !== shown) draft.write(text.slice(shown.length));
    shown = text;
  };
}
