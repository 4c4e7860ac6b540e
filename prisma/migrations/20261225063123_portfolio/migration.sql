-- AlterTable
ALTER TABLE "accounts" ADD COLUMN     "hidden" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "watch_only" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "ledger_entries" ADD COLUMN     "before_id" BIGINT;

-- CreateTable
CREATE TABLE "stated_costs" (
    "id" SERIAL NOT NULL,
    "entry_id" BIGINT NOT NULL,
    "cost_usd" DOUBLE PRECISION,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "stated_costs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "wallet_reads" (
    "account_id" TEXT NOT NULL,
    "chain" TEXT NOT NULL,
    "tried_at" TIMESTAMPTZ(3) NOT NULL,
    "problem" TEXT,
    "read_at" TIMESTAMPTZ(3),
    "height" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "unread" TEXT[],

    CONSTRAINT "wallet_reads_pkey" PRIMARY KEY ("account_id","chain")
);

-- CreateTable
CREATE TABLE "token_choices" (
    "owner_id" TEXT NOT NULL,
    "chain" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "counted" BOOLEAN NOT NULL,

    CONSTRAINT "token_choices_pkey" PRIMARY KEY ("owner_id","chain","address")
);

-- CreateTable
CREATE TABLE "price_sheets" (
    "owner_id" TEXT NOT NULL,
    "prices" JSONB NOT NULL,
    "time" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "price_sheets_pkey" PRIMARY KEY ("owner_id")
);

-- CreateTable
CREATE TABLE "valuations" (
    "account_id" TEXT NOT NULL,
    "body" JSONB NOT NULL,

    CONSTRAINT "valuations_pkey" PRIMARY KEY ("account_id")
);

-- CreateTable
CREATE TABLE "snapshots" (
    "account_id" TEXT NOT NULL,
    "time" TIMESTAMPTZ(3) NOT NULL,
    "equity_usd" DOUBLE PRECISION,
    "growth" DOUBLE PRECISION,
    "gain_usd" DOUBLE PRECISION,

    CONSTRAINT "snapshots_pkey" PRIMARY KEY ("account_id","time")
);

-- CreateIndex
CREATE INDEX "stated_costs_entry_id_idx" ON "stated_costs"("entry_id");

CREATE TRIGGER "append_only" BEFORE UPDATE OR DELETE ON "stated_costs" FOR EACH ROW EXECUTE FUNCTION "refuse_rewrite"();
