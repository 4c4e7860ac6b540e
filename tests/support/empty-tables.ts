/**
 * SQL that deletes every job, and every row of Parley's tables but those named. The `replica` role rests the foreign
 * keys, and the triggers that keep evidence and ledgers append-only.
 */
export const emptyTables = (...kept) => `DO $$ DECLARE name text; BEGIN
  SET LOCAL session_replication_role = replica;
  DELETE FROM pgboss.job;
  FOR name IN SELECT tablename FROM pg_tables
    WHERE schemaname = 'public' AND tablename <> ALL ('{${["_prisma_migrations", ...kept]}}')
  LOOP
    EXECUTE format('DELETE FROM %I', name);
  END LOOP;
END $$`;
