import type { Job, PgBoss } from "pg-boss";

/** Only a backstop: left to poll by itself, every idle slot would cost a query a second. */
const OWN_POLLING = { pollingIntervalSeconds: 30, notifyPollingIntervalSeconds: 30 };

/**
 * Works up to `count` of a queue's jobs at once. A job that calls `freeSlot` goes on, and no longer counts. Returns the
 * function that wakes one idle slot; a slot that finds a job wakes the next.
 */
export async function openSlots<Data>(
  boss: PgBoss,
  name: string,
  count: number,
  handle: (job: Job<Data>, freeSlot: () => Promise<void>) => Promise<void>,
): Promise<() => void> {
  const slots = new Set<{ id: string; busy: boolean }>();
  function wakeOne(): void {
    const idle = slots.values().find(({ busy }) => !busy);
    if (idle) boss.notifyWorker(idle.id);
  }

  async function addSlot(): Promise<void> {
    const slot = { id: "", busy: false };
    // A job cannot change its pg-boss worker, so that one ends with the job and a new one takes its place.
    async function freeSlot(): Promise<void> {
      if (!slots.delete(slot)) return;
      await boss.offWork(name, { id: slot.id, wait: false });
      await addSlot();
    }
    slot.id = await boss.work<Data>(name, OWN_POLLING, async (jobs) => {
      slot.busy = true;
      wakeOne();
      try {
        for (const job of jobs) await handle(job, freeSlot);
      } finally {
        slot.busy = false;
        boss.notifyWorker(slot.id);
      }
    });
    slots.add(slot);
  }

  while (slots.size < count) await addSlot();
  return wakeOne;
}
