-- CreateTable
CREATE TABLE "price_histories" (
    "id" TEXT NOT NULL,
    "owner_id" TEXT NOT NULL,
    "summary" JSONB NOT NULL,
    "candles" BYTEA NOT NULL,
    "archive" JSONB,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "price_histories_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "backtests" (
    "id" TEXT NOT NULL,
    "owner_id" TEXT NOT NULL,
    "desk_id" TEXT NOT NULL,
    "history_id" TEXT NOT NULL,
    "status" "run_status" NOT NULL DEFAULT 'queued',
    "plan" JSONB NOT NULL,
    "done" INTEGER NOT NULL DEFAULT 0,
    "result" JSONB,
    "returns" JSONB,
    "error" JSONB,
    "epoch" INTEGER NOT NULL DEFAULT 0,
    "heartbeat_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "backtests_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "backtest_decisions" (
    "backtest_id" TEXT NOT NULL,
    "candle" INTEGER NOT NULL,
    "body" JSONB NOT NULL,
    "lessons" JSONB,

    CONSTRAINT "backtest_decisions_pkey" PRIMARY KEY ("backtest_id","candle")
);

-- CreateTable
CREATE TABLE "backtest_steps" (
    "backtest_id" TEXT NOT NULL,
    "candle" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "body" JSONB NOT NULL,

    CONSTRAINT "backtest_steps_pkey" PRIMARY KEY ("backtest_id","candle","key")
);

-- CreateIndex
CREATE INDEX "price_histories_owner_id_idx" ON "price_histories"("owner_id");

-- CreateIndex
CREATE INDEX "backtests_owner_id_created_at_idx" ON "backtests"("owner_id", "created_at" DESC);

-- CreateIndex
CREATE INDEX "backtests_history_id_idx" ON "backtests"("history_id");

-- AddForeignKey
ALTER TABLE "backtests" ADD CONSTRAINT "backtests_history_id_fkey" FOREIGN KEY ("history_id") REFERENCES "price_histories"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "backtest_decisions" ADD CONSTRAINT "backtest_decisions_backtest_id_fkey" FOREIGN KEY ("backtest_id") REFERENCES "backtests"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "backtest_steps" ADD CONSTRAINT "backtest_steps_backtest_id_fkey" FOREIGN KEY ("backtest_id") REFERENCES "backtests"("id") ON DELETE CASCADE ON UPDATE CASCADE;
