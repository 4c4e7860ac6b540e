import { expect, test } from "vitest";
import { readLatestVerdicts } from "@/lib/runs/latest-verdicts";
import { analysed, practice } from "../support/desk";
import { testSession } from "../support/session";

test("a token's verdict is found however many runs on other tokens have come since", async () => {
  const session = await testSession();
  await analysed(session, practice("CRASH"));
  const old = await analysed(session, practice("CRASH"));
  const busy = await analysed(session, practice("STEADY"));
  await session.db.$executeRaw`
    INSERT INTO runs (id, owner_id, desk_id, account_id, status, token, mode, as_of, settings, created_at)
    SELECT gen_random_uuid(), owner_id, desk_id, account_id, status, token, mode, as_of, settings,
      created_at - interval '1 ms'
    FROM runs, generate_series(1, 300) WHERE id = ${busy.id}`;

  const tokens = ["CRASH", "STEADY", "MOON"].map((address) => practice(address).token);
  const verdictOf = await readLatestVerdicts(session, tokens);
  expect(tokens.map((token) => verdictOf(token)?.runId)).toEqual([old.id, busy.id, undefined]);
});
