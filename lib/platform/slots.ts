import type { Job, PgBoss } from "pg-boss";

/** Only a backstop: left to poll by itself, every idle slot would cost a query a second. */
const OWN_POLLING = { pollingIntervalSeconds: 30, notifyPollingIntervalSeconds: 30 };

/**
 * Works up to `count` of a queue's jobs at once. Returns the function that wakes one idle slot; a slot that finds a
 * job wakes the next.
 */
export async function openSlots<Data>(
  boss: PgBoss,
  name: string,
  count: number,
  handle: (job: Job<Data>) => Promise<void>,
): Promise<() => void> {
  const slots: { id: string; busy: boolean }[] = [];
  function wakeOne(): void {
    const idle = slots.find(({ busy }) => !busy);
    if (idle) boss.notifyWorker(idle.id);
  }

  while (slots.length < count) {
    const slot = { id: "", busy: false };
    slot.id = await boss.work<Data>(name, OWN_POLLING, async (jobs) => {
      slot.busy = true;
      wakeOne();
      try {
        for (const job of jobs) await handle(job);
      } finally {
        slot.busy = false;
        boss.notifyWorker(slot.id);
      }
    });
    slots.push(slot);
  }
  return wakeOne;
}
