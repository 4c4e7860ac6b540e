-- CreateTable
CREATE TABLE "watches" (
    "id" TEXT NOT NULL,
    "owner_id" TEXT NOT NULL,
    "account_id" TEXT,
    "chain" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "symbol" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 0,
    "entry_usd" DOUBLE PRECISION,
    "stop_usd" DOUBLE PRECISION,
    "target_usd" DOUBLE PRECISION,
    "trail_pct" DOUBLE PRECISION,
    "review_at" TIMESTAMPTZ(3),
    "peak_usd" DOUBLE PRECISION,
    "crossed" TEXT[],
    "depth" JSONB,
    "exit_order_id" TEXT,
    "price_usd" DOUBLE PRECISION,
    "checked_at" TIMESTAMPTZ(3),
    "misses" INTEGER NOT NULL DEFAULT 0,
    "problem" TEXT,
    "blind_alert_at" TIMESTAMPTZ(3),
    "safety" JSONB NOT NULL DEFAULT '{}',
    "safety_tried_at" TIMESTAMPTZ(3),
    "safety_checked_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "watches_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "stop_hits" (
    "id" TEXT NOT NULL,
    "account_id" TEXT NOT NULL,
    "chain" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "hit_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "stop_hits_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "watchlist_entries" (
    "watch_id" TEXT NOT NULL,
    "desk_id" TEXT NOT NULL,
    "every_hours" INTEGER,
    "auto_approve" BOOLEAN NOT NULL,
    "next_run_at" TIMESTAMPTZ(3),
    "pending_run_id" TEXT,
    "last_run_id" TEXT,
    "summary" TEXT,
    "problem" TEXT,

    CONSTRAINT "watchlist_entries_pkey" PRIMARY KEY ("watch_id")
);

-- CreateTable
CREATE TABLE "watch_duties" (
    "duty" TEXT NOT NULL,
    "sent_at" TIMESTAMPTZ(3) NOT NULL,
    "finished" BOOLEAN NOT NULL,

    CONSTRAINT "watch_duties_pkey" PRIMARY KEY ("duty")
);

-- CreateTable
CREATE TABLE "alerts" (
    "id" TEXT NOT NULL,
    "owner_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "token" JSONB,
    "run_id" TEXT,
    "account_id" TEXT,
    "watch_id" TEXT,
    "order_id" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "read_at" TIMESTAMPTZ(3),

    CONSTRAINT "alerts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "last_deliveries" (
    "channel" TEXT NOT NULL,
    "tried_at" TIMESTAMPTZ(3) NOT NULL,
    "error" TEXT,
    "retry_at" TIMESTAMPTZ(3),
    "gone_hash" TEXT,

    CONSTRAINT "last_deliveries_pkey" PRIMARY KEY ("channel")
);

-- CreateIndex
CREATE INDEX "watches_owner_id_idx" ON "watches"("owner_id");

-- CreateIndex
CREATE UNIQUE INDEX "watches_account_id_chain_token_key" ON "watches"("account_id", "chain", "token");

-- CreateIndex
CREATE INDEX "stop_hits_account_id_chain_token_hit_at_idx" ON "stop_hits"("account_id", "chain", "token", "hit_at");

-- CreateIndex
CREATE INDEX "alerts_owner_id_created_at_idx" ON "alerts"("owner_id", "created_at" DESC);

-- CreateIndex
CREATE INDEX "alerts_owner_id_read_at_idx" ON "alerts"("owner_id", "read_at");

-- AddForeignKey
ALTER TABLE "watchlist_entries" ADD CONSTRAINT "watchlist_entries_watch_id_fkey" FOREIGN KEY ("watch_id") REFERENCES "watches"("id") ON DELETE CASCADE ON UPDATE CASCADE;
