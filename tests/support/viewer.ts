import { once } from "node:events";
import { get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

/** Follows a run's stream to its end as a browser does, picking up after the last event whenever it breaks. */
export async function view(url, runId, onEvent, signal = undefined) {
  let last = 0;
  for (;;) {
    try {
      const headers = { "last-event-id": last };
      const [reply] = await once(get(`${url}/api/v1/runs/${runId}/events`, { headers, signal }), "response");
      const frames = framesOf((id, data) => {
        last = id;
        onEvent({ seq: id, event: JSON.parse(data) });
      });
      await once(reply.setEncoding("utf8").on("data", frames.read), "end");
      if (frames.ended) return;
    } catch {
      signal?.throwIfAborted();
    }
    await sleep(300);
  }
}

/** Reads server-sent events from pieces of text. */
export function framesOf(onFrame) {
  let rest = "";
  const frames = {
    ended: false,
    read(text) {
      const whole = (rest + text).split("\n\n");
      rest = whole.pop();
      for (const frame of whole) {
        const [, id, data] = /^id: (\d+)\ndata: (.*)$/s.exec(frame) ?? [];
        if (id) onFrame(Number(id), data);
        frames.ended ||= frame.startsWith("event: end");
      }
    },
  };
  return frames;
}
