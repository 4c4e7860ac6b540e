import type { TokenRef } from "@/lib/core/market/tokens";
import type { Proposal } from "@/lib/core/runs/decisions";
import { headline, stanceOf } from "@/lib/core/runs/headline";
import type { LatestVerdict } from "@/lib/core/runs/runs";
import { toJsonText } from "@/lib/platform/db";
import type { Session } from "@/lib/platform/session";
import { findUnheld } from "./unheld";

const NEWEST_RUNS = 200;

type Row = TokenRef & Pick<LatestVerdict, "engine"> & { id: string; asOf: Date; proposal: Proposal };

/** Gives the look-up of each token's newest finished debate, on any desk or account. A past run counts from its date. */
export async function readLatestVerdicts(
  session: Session,
  tokens: readonly TokenRef[],
): Promise<(token: TokenRef) => LatestVerdict | null> {
  const wanted = tokens.map(({ chain, address }) => ({ chain, address }));
  // A token that is debated often is among the newest runs. Any other has few, which the index by token finds.
  // `OFFSET 0` keeps PostgreSQL from walking the whole index by date for them instead.
  const rows = await session.db.$queryRaw<Row[]>`
    WITH finished AS NOT MATERIALIZED (
      SELECT id, token, as_of, created_at FROM runs
      WHERE owner_id = ${session.ownerId} AND status = 'done' AND deleted_at IS NULL
    ), newest AS MATERIALIZED (SELECT * FROM finished ORDER BY as_of DESC, created_at DESC LIMIT ${NEWEST_RUNS})
    SELECT ref->>'chain' AS chain, ref->>'address' AS address, id, as_of AS "asOf", body AS proposal,
      CASE jsonb_typeof(settings->'models') WHEN 'object' THEN 'model' ELSE 'rules' END AS engine
    FROM jsonb_array_elements(${toJsonText(wanted)}::jsonb) ref, LATERAL (
      SELECT coalesce(
        (SELECT id FROM newest WHERE token @> ref ORDER BY as_of DESC, created_at DESC LIMIT 1),
        (SELECT id FROM (SELECT * FROM finished WHERE token @> ref OFFSET 0) own ORDER BY as_of DESC, created_at DESC LIMIT 1)
      ) AS id OFFSET 0
    ) latest JOIN runs USING (id) JOIN proposals ON run_id = id`;
  const unheld = await findUnheld(session, rows);
  return ({ chain, address }) => {
    const row = rows.find((one) => one.chain === chain && one.address === address);
    if (!row) return null;
    const { id, asOf, engine, proposal } = row;
    return {
      runId: id,
      asOf: asOf.toISOString(),
      engine,
      stance: stanceOf(proposal),
      headline: headline(proposal, unheld.includes(id)),
      priceUsd: proposal.priceUsd,
    };
  };
}
