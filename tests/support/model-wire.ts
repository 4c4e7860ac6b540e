/** Each streaming format: how it states a request, and the events that it answers with. */

const textOf = (content) =>
  typeof content === "string" ? content : content.map((part) => part.text).join("");
const promptOf = (messages) => messages.map((message) => textOf(message.content)).join("\n\n");
const data = (body) => `data: ${JSON.stringify(body)}\n\n`;
const named = (event) => `event: ${event.type}\n${data(event)}`;

/** The prompt up to the end of each part that `isMarked`. */
function breakpointsOf(messages, isMarked) {
  const before = promptOf(messages.slice(0, -1));
  const { content } = messages.at(-1);
  if (typeof content === "string") return [];
  return content.flatMap((part, index) =>
    isMarked(part) ? `${before}\n\n${textOf(content.slice(0, index + 1))}` : [],
  );
}

const ITEM = { output_index: 0, item: { type: "message", id: "msg_1", role: "assistant" } };
const PART = { item_id: "msg_1", output_index: 0, content_index: 0 };

export const responses = {
  read: (body) => ({
    model: body.model,
    streams: body.stream,
    prompt: promptOf(body.input),
    format: body.text?.format ?? { type: "text" },
    maxOutputTokens: body.max_output_tokens,
    tools: (body.tools ?? []).map((tool) => tool.name),
    breakpoints: breakpointsOf(body.input, (part) => part.prompt_cache_breakpoint),
  }),
  open: (model) =>
    named({ type: "response.created", response: { id: "resp_1", created_at: 1_798_000_000, model } }) +
    named({ type: "response.output_item.added", ...ITEM }),
  text: (delta) => named({ type: "response.output_text.delta", ...PART, delta }),
  thought: (delta) => {
    const item = { type: "reasoning", id: "rs_1" };
    return (
      named({ type: "response.output_item.added", output_index: 1, item }) +
      named({
        type: "response.reasoning_summary_text.delta",
        item_id: "rs_1",
        output_index: 1,
        summary_index: 0,
        delta,
      }) +
      named({ type: "response.output_item.done", output_index: 1, item })
    );
  },
  tool: (name, input) => {
    const item = {
      type: "function_call",
      id: "fc_1",
      call_id: "call_1",
      name,
      arguments: JSON.stringify(input),
    };
    return (
      named({ type: "response.output_item.added", output_index: 1, item: { ...item, arguments: "" } }) +
      named({ type: "response.output_item.done", output_index: 1, item: { ...item, status: "completed" } })
    );
  },
  error: (error) => named({ type: "error", sequence_number: 9, error }),
  close: (end, { input, cached, written, output }) =>
    (end === "refusal" ? named({ type: "response.refusal.delta", ...PART, delta: "I can't help." }) : "") +
    named({ type: "response.output_item.done", ...ITEM }) +
    named({
      type: end === "cut_off" ? "response.incomplete" : "response.completed",
      response: {
        incomplete_details: end === "cut_off" ? { reason: "max_output_tokens" } : null,
        usage: {
          input_tokens: input,
          input_tokens_details: { cached_tokens: cached, cache_write_tokens: written },
          output_tokens: output,
        },
      },
    }),
};

const chunk = (body) => data({ id: "chatcmpl-1", object: "chat.completion.chunk", ...body });
const choice = (delta, finish = null) => chunk({ choices: [{ index: 0, delta, finish_reason: finish }] });

export const chat = {
  read: (body) => ({
    model: body.model,
    streams: body.stream,
    prompt: promptOf(body.messages),
    format: { type: body.response_format?.type ?? "text", ...body.response_format?.json_schema },
    maxOutputTokens: body.max_tokens,
    tools: (body.tools ?? []).map((tool) => tool.function.name),
    breakpoints: breakpointsOf(body.messages, (part) => part.cache_control),
  }),
  open: () => choice({ role: "assistant", content: "" }),
  text: (content) => choice({ content }),
  thought: (reasoning_content) => choice({ reasoning_content }),
  tool: (name, input) =>
    choice({
      tool_calls: [
        { index: 0, id: "call_1", type: "function", function: { name, arguments: JSON.stringify(input) } },
      ],
    }),
  error: (error) => chunk({ error }),
  close: (end, { input, cached, output }) => {
    const usage = {
      prompt_tokens: input,
      prompt_tokens_details: { cached_tokens: cached },
      completion_tokens: output,
    };
    return [
      end === "refusal" ? choice({ refusal: "I can't help." }) : "",
      choice({}, { cut_off: "length", tool: "tool_calls" }[end] ?? "stop"),
      chunk({ choices: [], usage }),
      "data: [DONE]\n\n",
    ].join("");
  },
};

const block = (index, content_block, delta) =>
  named({ type: "content_block_start", index, content_block }) +
  named({ type: "content_block_delta", index, delta }) +
  named({ type: "content_block_stop", index });

export const messages = {
  read: (body) => {
    const all = [{ content: body.system }, ...body.messages];
    return {
      model: body.model,
      streams: body.stream,
      prompt: promptOf(all),
      format: body.output_config?.format ?? { type: "text" },
      maxOutputTokens: body.max_tokens,
      tools: (body.tools ?? []).map((tool) => tool.name),
      breakpoints: breakpointsOf(all, (part) => part.cache_control),
    };
  },
  open: (model, { input, cached, written }) =>
    named({
      type: "message_start",
      message: {
        id: "msg_1",
        model,
        role: "assistant",
        // Unlike the others, this count leaves out what the cache read and wrote.
        usage: {
          input_tokens: input - cached - written,
          cache_read_input_tokens: cached,
          cache_creation_input_tokens: written,
          output_tokens: 1,
        },
      },
    }) + named({ type: "content_block_start", index: 0, content_block: { type: "text", text: "" } }),
  text: (text) => named({ type: "content_block_delta", index: 0, delta: { type: "text_delta", text } }),
  thought: (thinking) => block(1, { type: "thinking", thinking: "" }, { type: "thinking_delta", thinking }),
  tool: (name, input) =>
    block(
      1,
      { type: "tool_use", id: "toolu_1", name, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(input) },
    ),
  error: ({ message }) => named({ type: "error", error: { type: "overloaded_error", message } }),
  close: (end, { output }) =>
    named({ type: "content_block_stop", index: 0 }) +
    named({
      type: "message_delta",
      delta: {
        stop_reason: { cut_off: "max_tokens", refusal: "refusal", tool: "tool_use" }[end] ?? "end_turn",
      },
      usage: { output_tokens: output },
    }) +
    named({ type: "message_stop" }),
};

const candidate = (part) => data({ candidates: [{ content: { role: "model", parts: [part] } }] });

export const gemini = {
  read: ({ systemInstruction, contents, generationConfig, tools = [] }, url) => ({
    model: /models\/(.+):/.exec(url.pathname)[1],
    streams: url.searchParams.get("alt") === "sse",
    prompt: promptOf([systemInstruction, ...contents].map(({ parts }) => ({ content: parts }))),
    format: generationConfig.responseJsonSchema
      ? { type: "json_schema", schema: generationConfig.responseJsonSchema }
      : { type: generationConfig.responseMimeType ? "json_object" : "text" },
    maxOutputTokens: generationConfig.maxOutputTokens,
    tools: tools.flatMap((tool) => tool.functionDeclarations.map(({ name }) => name)),
    breakpoints: [],
  }),
  open: () => "",
  text: (text) => candidate({ text }),
  thought: (text) => candidate({ text, thought: true }),
  tool: (name, args) => candidate({ functionCall: { name, args } }),
  error: ({ message }) => data({ error: { code: 503, message, status: "UNAVAILABLE" } }),
  close: (end, { input, cached, output }) =>
    data({
      candidates: [{ finishReason: { cut_off: "MAX_TOKENS", refusal: "SAFETY" }[end] ?? "STOP" }],
      usageMetadata: {
        promptTokenCount: input,
        cachedContentTokenCount: cached,
        candidatesTokenCount: output,
      },
    }),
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
