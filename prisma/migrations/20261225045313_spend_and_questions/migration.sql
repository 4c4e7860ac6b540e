-- CreateTable
CREATE TABLE "spend" (
    "id" TEXT NOT NULL,
    "desk_id" TEXT NOT NULL,
    "run_id" TEXT,
    "is_question" BOOLEAN NOT NULL,
    "service" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "settled" BOOLEAN NOT NULL DEFAULT false,
    "usd" DOUBLE PRECISION NOT NULL,
    "tokens" INTEGER NOT NULL,
    "calls" INTEGER NOT NULL,
    "input_tokens" INTEGER NOT NULL DEFAULT 0,
    "cached_tokens" INTEGER NOT NULL DEFAULT 0,
    "output_tokens" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "spend_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "exchanges" (
    "id" TEXT NOT NULL,
    "run_id" TEXT NOT NULL,
    "place" SERIAL NOT NULL,
    "body" JSONB NOT NULL,

    CONSTRAINT "exchanges_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "spend_desk_id_created_at_idx" ON "spend"("desk_id", "created_at");

-- CreateIndex
CREATE INDEX "spend_run_id_idx" ON "spend"("run_id");

-- CreateIndex
CREATE INDEX "exchanges_run_id_place_idx" ON "exchanges"("run_id", "place");
