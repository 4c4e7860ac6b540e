import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE_MS } from "@/lib/core/time";
import { vendorsFor } from "@/lib/market/vendor-order";
import { VENDORS } from "@/lib/market/vendors";
import { PUBLISHERS } from "@/lib/market/vendors/publishers";
import type { Platform } from "@/lib/platform/platform";
import { pruneReplies } from "@/lib/platform/reply-cache";

const NEWS_POLL_MS = 5 * MINUTE_MS;

/** Feeds hold only a day or two, so history builds up only while this runs. It ends when `signal` aborts. */
export async function keepPollingNews(platform: Platform, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await pollNews(platform, signal).catch((err) => platform.log.warn({ err }, "Could not poll the news"));
    await sleep(NEWS_POLL_MS, undefined, { signal, ref: false }).catch(() => {});
  }
}

/** Stores the publishers' latest stories and drops old cached replies. Any number of workers may call it at once. */
export async function pollNews(platform: Platform, signal = new AbortController().signal): Promise<void> {
  const { config, db, log, now } = platform;
  const inUse = vendorsFor(VENDORS, "news", null, config.env);
  const polls = PUBLISHERS.filter((publisher) => inUse.includes(publisher)).map(({ name, poll }) =>
    poll({ ...platform, signal, urgent: false }).catch((err) =>
      log.info({ err, feed: name }, "A news feed could not be read"),
    ),
  );
  await Promise.all([...polls, pruneReplies(db, now())]);
}
