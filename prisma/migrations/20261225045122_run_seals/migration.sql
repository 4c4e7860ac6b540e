-- CreateTable
CREATE TABLE "run_seals" (
    "run_id" TEXT NOT NULL,
    "auditor" TEXT,
    "hash" TEXT NOT NULL,
    "parts" JSONB NOT NULL,
    "recorded_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "run_seals_pkey" PRIMARY KEY ("run_id")
);

CREATE TRIGGER "append_only" BEFORE UPDATE OR DELETE ON "run_seals" FOR EACH ROW EXECUTE FUNCTION "refuse_rewrite"();
