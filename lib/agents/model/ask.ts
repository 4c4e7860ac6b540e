import { ParleyError } from "@/lib/core/errors";
import { sumUsage, type Usage } from "@/lib/core/steps";
import { plainLine, storableText } from "@/lib/core/text";
import { sleep } from "../abort";
import type { Answer, Prompt } from "../engine";
import { paragraphs } from "../markdown";
import { fence } from "../prompt/fence";
import { call, type Format, type Request } from "./call";
import type { Failure } from "./failure";
import type { Model } from "./model";
import type { Reading } from "./read-decision";
import { visibleText } from "./visible-text";

const BACK_OFF_MS = [1000, 3000, 9000];

/** A server that asks for a longer wait fails the step, which the user can retry later. */
const MAX_WAIT_MS = 30_000;

const MAX_ECHO_LENGTH = 3000;
const MAX_FAULT_LENGTH = 400;

export interface Question<T> {
  prompt: Prompt;
  /** The best first. One that the server rejects is removed from this array, and the next is tried. */
  formats: Format[];
  read(reply: string): Reading<T>;
  onText?: Request["onText"];
}

/**
 * Gets one usable answer. A busy server is waited for a few times, and an unusable reply gets one more
 * attempt. Anything else throws a `model_*` error.
 */
export async function ask<T>(model: Model, question: Question<T>, signal: AbortSignal): Promise<Answer<T>> {
  const { prompt, formats, read, onText } = question;
  const { instructions } = prompt;
  const backOff = [...BACK_OFF_MS];
  const usages: Usage[] = [];
  let message = paragraphs(...prompt.context, prompt.task);
  let { maxOutputTokens } = model;
  let repaired = false;

  for (;;) {
    onText?.("");
    const [format = { type: "text" }] = formats;
    const reply = await call(model, { instructions, message, format, maxOutputTokens, onText }, signal);
    usages.push(reply.usage);

    if ("failure" in reply) {
      const { remedy, code } = reply.failure;
      const waitMs = remedy === "wait" ? nextWait(reply.failure, backOff) : null;
      if (waitMs !== null) await sleep(waitMs, signal);
      else if (remedy === "plainer" && formats.length > 1) formats.shift();
      else if (remedy === "repeat" && !repaired) repaired = true;
      else throw new ParleyError(code, reply.failure.message);
      continue;
    }

    const text = visibleText(reply.text);
    const reading = reply.cutOff ? CUT_OFF : text ? read(text) : EMPTY;
    if ("value" in reading) {
      const sent = storableText(paragraphs(instructions, message));
      return {
        value: reading.value,
        by: { author: "model", model: model.id, usage: sumUsage(usages), prompt: sent },
      };
    }
    const fault = plainLine(reading.fault, MAX_FAULT_LENGTH);
    if (repaired)
      throw new ParleyError("model_bad_reply", `${model.id} gave no usable reply in two attempts: ${fault}.`);
    repaired = true;
    message = paragraphs(message, repairNote(fault, reply.cutOff ? "" : text));
    // Reasoning counts against the limit, so being brief may not be enough.
    if (reply.cutOff) maxOutputTokens *= 2;
  }
}

const CUT_OFF = { fault: "it was cut off at the output limit" };
const EMPTY = { fault: "it was empty" };

function nextWait({ retryAfterMs }: Failure, backOff: number[]): number | null {
  const fallback = backOff.shift();
  if (fallback === undefined) return null;
  // The jitter keeps five analysts from coming back in the same instant.
  const waitMs = retryAfterMs ?? fallback * (1 + Math.random() / 4);
  return waitMs <= MAX_WAIT_MS ? waitMs : null;
}

function repairNote(fault: string, reply: string): string {
  return paragraphs(
    `# Second attempt\nYour first reply could not be used: ${fault}. Answer again, completely and briefly.`,
    reply && fence("first-reply", storableText(reply.slice(0, MAX_ECHO_LENGTH))),
  );
}
