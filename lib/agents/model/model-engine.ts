import type { Draft, Engine, Tier } from "../engine";
import { paragraphs } from "../markdown";
import { ask } from "./ask";
import type { Format } from "./call";
import type { Model } from "./model";
import { jsonSchemaOf, readDecision } from "./read-decision";
import { visibleSoFar } from "./visible-text";

export function modelEngine(models: Record<Tier, Model>): Engine {
  /** How many of the reply formats each model's server has rejected, so that it is not asked again. */
  const rejectedFormats = new Map<string, number>();

  return {
    async write(task, draft, signal) {
      const show = mirror(draft);
      const answer = await ask(
        models[task.tier],
        {
          prompt: task.prompt(),
          formats: [{ type: "text" }],
          read: (value) => ({ value }),
          onText: (reply) => show(visibleSoFar(reply)),
        },
        signal,
      );
      show(answer.value);
      return answer;
    },

    async decide(task, signal) {
      const model = models[task.tier];
      const schema = jsonSchemaOf(task.schema);
      const all: Format[] = [{ type: "json", name: "decision", schema }, { type: "json" }, { type: "text" }];
      const formats = all.slice(rejectedFormats.get(model.id));
      const prompt = task.prompt();
      // Stated in words too, because some servers drop the schema without saying so.
      const form = `Reply with one JSON object that has every field of this schema, and nothing else.\n${JSON.stringify(schema)}`;
      const answer = await ask(
        model,
        {
          prompt: { ...prompt, task: paragraphs(prompt.task, form) },
          formats,
          read: (reply) => readDecision(reply, task.schema),
        },
        signal,
      );
      rejectedFormats.set(model.id, all.length - formats.length);
      return answer;
    },
  };
}

/** Keeps a draft equal to a text that usually grows and sometimes starts over. */
function mirror(draft: Draft): (text: string) => void {
  let shown = "";
  return (text) => {
    if (!text.startsWith(shown)) {
      draft.restart();
      shown = "";
    }
    if (text !== shown) draft.write(text.slice(shown.length));
    shown = text;
  };
}
