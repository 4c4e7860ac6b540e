import { z } from "zod";
import { plainLine } from "@/lib/core/text";
import { type HttpReply, parseJson } from "@/lib/platform/http";

const MAX_MESSAGE_LENGTH = 200;

const ErrorBody = z.object({ error: z.object({ message: z.string(), type: z.string().nullish() }) });

/** The `{ error: { message, type } }` that Perplexity and Google refuse with. Blank where the body has none. */
export function vendorError(reply: HttpReply): { message: string; type: string } {
  const error = ErrorBody.safeParse(parseJson(reply.text)).data?.error;
  return { message: vendorWords(error?.message), type: error?.type ?? "" };
}

/** A vendor's explanation, fit to end one of our messages. */
export function vendorWords(text: string | null | undefined): string {
  return plainLine(text ?? "", MAX_MESSAGE_LENGTH).replace(/\.$/, "") || "no reason was given";
}
