// The AI SDK passes each event of a reply through six web streams, which at 250 replies fills a core. Nearly every
// event is one token of text. So those are held back and shown from here, and the SDK reads them as one event.
import { ReadableStream } from "node:stream/web";
import { parseJson } from "@/lib/platform/http";

type Json = Record<string, unknown>;

interface StreamEvent extends Json {
  delta?: Json;
  choices?: { delta?: Json; finish_reason?: unknown }[];
}

/** Where a wire format keeps text. */
export interface TextEvents {
  holderIn(event: StreamEvent): Json | undefined;
  field: string;
  /** Whether an event with text says something else too, and so cannot be held back. */
  saysMore?(event: StreamEvent): boolean;
}

export const OPENAI_TEXT: TextEvents = {
  holderIn: (event) => (event.type === "response.output_text.delta" ? event : undefined),
  field: "delta",
};

export const ANTHROPIC_TEXT: TextEvents = {
  holderIn: ({ delta }) => (delta?.type === "text_delta" ? delta : undefined),
  field: "text",
};

export const CHAT_TEXT: TextEvents = {
  holderIn: ({ choices }) => choices?.[0]?.delta,
  field: "content",
  saysMore({ choices, error }) {
    const { delta, finish_reason } = choices?.[0] ?? {};
    const { content: _content, role: _role, ...others } = delta ?? {};
    return [error, finish_reason, ...Object.values(others)].some(Boolean);
  },
};

/** Joins each run of text events in a streamed reply. `onText` gets the reply's text so far, each time that grows. */
export function joiningText(
  send: typeof fetch,
  format: TextEvents,
  onText: (text: string) => void,
): typeof fetch {
  return async (url, init) => {
    const response = await send(url, init);
    if (!response.ok || !response.body) return response;
    // The DOM's types lack `from`, and do not accept Node's own stream.
    return new Response(ReadableStream.from(joined(response.body, format, onText)) as BodyInit, response);
  };
}

async function* joined(
  body: AsyncIterable<Uint8Array>,
  { holderIn, field, saysMore }: TextEvents,
  onText: (text: string) => void,
): AsyncGenerator<Uint8Array> {
  const decoder = new TextDecoder();
  let unfinished = "";
  let held = "";
  let whole = "";
  /** The run's latest event, which will carry all of its text. */
  let latest: StreamEvent | undefined;

  function hold(block: string): boolean {
    const event = parseJson(/^data:(.*)$/m.exec(block)?.[1] ?? "") as StreamEvent | undefined;
    const holder = event && holderIn(event);
    if (!event || typeof holder?.[field] !== "string") return false;
    const token = holder[field];
    whole += token;
    if (saysMore?.(event)) return false;
    held += token;
    holder[field] = held;
    latest = event;
    // Some servers send empty tokens to keep the connection open, which is no sign that the model is writing.
    if (token) onText(whole);
    return true;
  }

  function release(): string {
    const block = latest ? `data: ${JSON.stringify(latest)}\n\n` : "";
    [held, latest] = ["", undefined];
    return block;
  }

  for await (const bytes of body) {
    const blocks = (unfinished + decoder.decode(bytes, { stream: true })).split(/\r?\n\r?\n/);
    unfinished = blocks.pop() ?? "";
    for (const block of blocks) {
      if (!hold(block)) yield Buffer.from(`${release()}${block}\n\n`);
    }
  }
  yield Buffer.from(release() + unfinished);
}
