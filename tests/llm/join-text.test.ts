import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ANTHROPIC_TEXT, CHAT_TEXT, joiningText, OPENAI_TEXT } from "@/lib/llm/join-text";
import { chat, messages, responses } from "../support/model-wire";

const FORMATS = [
  ["OpenAI", responses, OPENAI_TEXT],
  ["Anthropic", messages, ANTHROPIC_TEXT],
  ["a compatible server", chat, CHAT_TEXT],
];
const USAGE = { input: 9, cached: 0, written: 0, output: 3 };

/** Sends `text` in packets of `size` bytes, and gives what the SDK would read and what was shown meanwhile. */
async function pass(text, format, size = 1) {
  const bytes = Buffer.from(text);
  const packets = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
    bytes.subarray(n * size, (n + 1) * size),
  );
  const shown = new Set();
  const send = joiningText(
    async () => new Response(ReadableStream.from(packets)),
    format,
    (text) => shown.add(text),
  );
  return { read: await (await send("http://127.0.0.1")).text(), shown: [...shown] };
}

const dataOf = (text) => text.split("\n").filter((line) => line.startsWith("data:"));

test.each(FORMATS)("%s's tokens are shown one by one, and read as one event", async (_name, wire, format) => {
  const reply = (words) => wire.thought("Hm.") + words.map(wire.text).join("") + wire.close("stop", USAGE);
  const { read, shown } = await pass(reply(["Up ", "3% ", "🚀"]), format);
  expect(shown).toEqual(["Up ", "Up 3% ", "Up 3% 🚀"]);
  expect(dataOf(read)).toEqual(dataOf(reply(["Up 3% 🚀"])));
});

test.each(FORMATS)(
  "%s's other events keep their places, however packets fall",
  async (_name, wire, format) => {
    const others = [wire.thought("Hm."), wire.tool("research", {}), wire.error({ message: "Sorry." })];
    const run = fc.array(fc.string({ unit: "binary", minLength: 1 }), { minLength: 1 });
    const parts = fc.array(fc.tuple(fc.constantFrom(...others), run), { maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(parts, fc.integer({ min: 7, max: 999 }), fc.boolean(), async (all, size, crlf) => {
        const sent = all.map(([other, words]) => other + words.map(wire.text).join("")).join("");
        const expected = all.map(([other, words]) => other + wire.text(words.join(""))).join("");
        const { read } = await pass(crlf ? sent.replaceAll("\n", "\r\n") : sent, format, size);
        expect(dataOf(read.replaceAll("\r\n", "\n"))).toEqual(dataOf(expected));
      }),
      { seed: 1, numRuns: 40 },
    );
  },
);

test.each(FORMATS)(
  "%s's text is shown whole across a ping, and an empty token is no progress",
  async (_name, wire, format) => {
    const shown = [];
    const body = `${wire.text("Up ")}: ping\n\n${wire.text("")}${wire.text("3%")}${wire.text("")}`;
    const send = joiningText(
      async () => new Response(body),
      format,
      (text) => shown.push(text),
    );
    await (await send("http://127.0.0.1")).text();
    expect(shown).toEqual(["Up ", "Up 3%"]);
  },
);

test("text that comes in one event with reasoning is part of what is shown after it", async () => {
  const mixed = 'data: {"choices":[{"delta":{"content":"Up ","reasoning":"Hm."}}]}\n\n';
  expect((await pass(mixed + chat.text("3%"), CHAT_TEXT)).shown).toEqual(["Up 3%"]);
});

test.each([
  ["a finish reason", 'data: {"choices":[{"delta":{"content":"a"},"finish_reason":"length"}]}\n\n'],
  ["reasoning", 'data: {"choices":[{"delta":{"content":"a","reasoning":"b"}}]}\n\n'],
  ["an error", 'data: {"error":"Sorry.","choices":[{"delta":{"content":"a"}}]}\n\n'],
  ["a list of parts", 'data: {"choices":[{"delta":{"content":[{"type":"text","text":"a"}]}}]}\n\n'],
  ["no object", "data: null\n\ndata: 7\n\n: waiting\n\n"],
  ["no event at all", "<html>\n\n<p>Sign in</p>"],
])("a reply with %s is left as it came", async (_name, text) => {
  expect(await pass(text, CHAT_TEXT)).toEqual({ read: text, shown: [] });
});
