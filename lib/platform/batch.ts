interface Call<Ask, Answer> extends PromiseWithResolvers<Answer> {
  ask: Ask;
}

/**
 * Lets many callers share one round trip. `send` gets what was asked in this turn of the event loop, or while the
 * batch before was under way, and answers in the same order. If it fails, the whole batch does.
 */
function batched<Ask, Answer>(send: (asks: Ask[]) => Promise<Answer[]>): (ask: Ask) => Promise<Answer> {
  let waiting: Call<Ask, Answer>[] = [];
  let busy = false;

  async function sendWaiting(): Promise<void> {
    const calls = waiting;
    waiting = [];
    try {
      const answers = await send(calls.map(({ ask }) => ask));
      for (const [index, answer] of answers.entries()) calls[index]?.resolve(answer);
    } catch (error) {
      for (const { reject } of calls) reject(error);
    }
    busy = waiting.length > 0;
    if (busy) setImmediate(sendWaiting);
  }

  return (ask) => {
    const call = { ask, ...Promise.withResolvers<Answer>() };
    waiting.push(call);
    if (!busy) setImmediate(sendWaiting);
    busy = true;
    return call.promise;
  };
}

/** One `batched` function for each connection that it is called with. */
export function batchedOn<Db extends object, Ask, Answer>(
  send: (db: Db, asks: Ask[]) => Promise<Answer[]>,
): (db: Db, ask: Ask) => Promise<Answer> {
  const byDb = new WeakMap<Db, (ask: Ask) => Promise<Answer>>();
  return (db, ask) => {
    const call = byDb.get(db) ?? batched((asks: Ask[]) => send(db, asks));
    byDb.set(db, call);
    return call(ask);
  };
}
