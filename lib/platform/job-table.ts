// Every query of pg-boss's own tables, each for what its API cannot do. tests/platform/job-table.test.ts fails when
// an upgrade changes what they rely on.

/**
 * Whether each queue has a job that is due, or one whose worker has gone silent. The API's counts are cached, so such a
 * job would wait for them.
 */
export const QUEUE_NEEDS = `SELECT name,
    EXISTS (SELECT FROM pgboss.job WHERE job.name = queue.name AND state < 'active' AND start_after <= now()) AS due,
    EXISTS (SELECT FROM pgboss.job WHERE job.name = queue.name AND state = 'active'
      AND heartbeat_on + make_interval(secs => job.heartbeat_seconds) < now()) AS orphaned
  FROM pgboss.queue`;

/** A worker refreshes the API's counts, so they go stale just when a health check should show that none runs. */
export const QUEUE_DEPTHS = `SELECT queue.name,
    count(*) FILTER (WHERE state < 'active')::int AS waiting,
    count(*) FILTER (WHERE state = 'active')::int AS active,
    coalesce(extract(epoch FROM now() - min(start_after) FILTER (WHERE state < 'active')), 0)::int AS "oldestSeconds"
  FROM pgboss.queue LEFT JOIN pgboss.job ON job.name = queue.name AND state < 'completed' AND start_after <= now()
  WHERE queue.name !~ '^_' GROUP BY queue.name ORDER BY queue.name`;

/** Keeps each unfinished job for `$1` seconds. The API updates no job that is active, as a killed worker's are. */
export const EXTEND_RETENTION = `UPDATE pgboss.job SET keep_until = start_after + make_interval(secs => $1)
  WHERE state < 'completed' AND keep_until < start_after + make_interval(secs => $1)`;

/** A backup taken before an upgrade reads tables that the API refuses until it has migrated them. */
export const UNFINISHED_JOBS = `SELECT name, data, to_json(start_after) AS "startAfter" FROM pgboss.job
  WHERE state < 'completed' ORDER BY created_on`;
