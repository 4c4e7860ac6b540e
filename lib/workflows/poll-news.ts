import { MINUTE_MS } from "@/lib/core/time";
import { vendorsFor } from "@/lib/market/vendor-order";
import { VENDORS } from "@/lib/market/vendors";
import { PUBLISHERS } from "@/lib/market/vendors/publishers";
import type { Platform } from "@/lib/platform/platform";
import { pruneReplies } from "@/lib/platform/reply-cache";

/** How often a worker should call `pollNews`. */
export const NEWS_POLL_MS = 5 * MINUTE_MS;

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
