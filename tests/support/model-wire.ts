/** OpenAI's two streaming formats: how each states a request, and the events that it answers with. */

const textOf = (content) =>
  typeof content === "string" ? content : content.map((part) => part.text).join("");
const promptOf = (messages) => messages.map((message) => textOf(message.content)).join("\n\n");
const named = (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
const chunk = (body) =>
  `data: ${JSON.stringify({ id: "chatcmpl-1", object: "chat.completion.chunk", ...body })}\n\n`;
const choice = (delta, finish = null) => chunk({ choices: [{ index: 0, delta, finish_reason: finish }] });

const ITEM = { output_index: 0, item: { type: "message", id: "msg_1", role: "assistant" } };
const PART = { item_id: "msg_1", output_index: 0, content_index: 0 };

export const WIRES = {
  "/v1/responses": {
    read: (body) => ({
      prompt: promptOf(body.input),
      format: body.text?.format ?? { type: "text" },
      maxOutputTokens: body.max_output_tokens,
    }),
    open: (model) =>
      named({ type: "response.created", response: { id: "resp_1", created_at: 1_798_000_000, model } }) +
      named({ type: "response.output_item.added", ...ITEM }),
    text: (delta) => named({ type: "response.output_text.delta", ...PART, delta }),
    refusal: (delta) => named({ type: "response.refusal.delta", ...PART, delta }),
    error: (error) => named({ type: "error", sequence_number: 9, error }),
    close: (cutOff, { input, output }) =>
      named({ type: "response.output_item.done", ...ITEM }) +
      named({
        type: cutOff ? "response.incomplete" : "response.completed",
        response: {
          incomplete_details: cutOff ? { reason: "max_output_tokens" } : null,
          usage: { input_tokens: input, input_tokens_details: { cached_tokens: 0 }, output_tokens: output },
        },
      }),
  },
  "/v1/chat/completions": {
    read: (body) => ({
      prompt: promptOf(body.messages),
      format: { type: body.response_format?.type ?? "text", ...body.response_format?.json_schema },
      maxOutputTokens: body.max_tokens,
    }),
    open: () => choice({ role: "assistant", content: "" }),
    text: (content) => choice({ content }),
    refusal: (refusal) => choice({ refusal }),
    error: (error) => chunk({ error }),
    close: (cutOff, { input, output }) =>
      `${choice({}, cutOff ? "length" : "stop")}${chunk({ choices: [], usage: { prompt_tokens: input, completion_tokens: output } })}data: [DONE]\n\n`,
  },
};

/** Why strict structured output would reject this schema, if it would. */
export function strictSchemaFault(schema, isRoot = true) {
  if (isRoot && schema?.type !== "object") return "the root must be an object";
  if (schema.oneOf || schema.allOf) return "'oneOf' and 'allOf' are not permitted";
  if (schema.type === "object") {
    if (schema.additionalProperties !== false) return "'additionalProperties' must be false";
    const missing = Object.keys(schema.properties).find((name) => !schema.required?.includes(name));
    if (missing) return `'required' is missing '${missing}'`;
  }
  const children = [...Object.values(schema.properties ?? {}), ...(schema.anyOf ?? []), schema.items];
  return children.map((child) => child && strictSchemaFault(child, false)).find(Boolean);
}
