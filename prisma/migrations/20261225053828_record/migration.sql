-- CreateTable
CREATE TABLE "practice_clocks" (
    "owner_id" TEXT NOT NULL,
    "started_at" TIMESTAMPTZ(3) NOT NULL,
    "ahead_ms" DOUBLE PRECISION NOT NULL DEFAULT 0,

    CONSTRAINT "practice_clocks_pkey" PRIMARY KEY ("owner_id")
);

-- CreateTable
CREATE TABLE "outcomes" (
    "run_id" TEXT NOT NULL,
    "owner_id" TEXT NOT NULL,
    "desk_id" TEXT NOT NULL,
    "practice" BOOLEAN NOT NULL,
    "due_at" TIMESTAMPTZ(3) NOT NULL,
    "score" JSONB,
    "baseline" JSONB,
    "cost_usd" DOUBLE PRECISION,
    "reflected" BOOLEAN NOT NULL DEFAULT false,
    "embedding" BYTEA,
    "embedding_model" TEXT,
    "tries" INTEGER NOT NULL DEFAULT 0,
    "retry_at" TIMESTAMPTZ(3),
    "problem" TEXT,

    CONSTRAINT "outcomes_pkey" PRIMARY KEY ("run_id")
);

-- CreateTable
CREATE TABLE "lessons" (
    "id" SERIAL NOT NULL,
    "run_id" TEXT NOT NULL,
    "desk_id" TEXT NOT NULL,
    "practice" BOOLEAN NOT NULL,
    "role" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "model" TEXT,
    "edited" BOOLEAN NOT NULL DEFAULT false,
    "situation" BYTEA NOT NULL,
    "known_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "lessons_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "outcomes_reflected_due_at_idx" ON "outcomes"("reflected", "due_at");

-- CreateIndex
CREATE INDEX "outcomes_owner_id_practice_due_at_idx" ON "outcomes"("owner_id", "practice", "due_at");

-- CreateIndex
CREATE INDEX "lessons_recall_idx" ON "lessons"("desk_id", "practice", "role", "known_at", "id", "situation");

-- CreateIndex
CREATE UNIQUE INDEX "lessons_run_id_role_key" ON "lessons"("run_id", "role");

-- AddForeignKey
ALTER TABLE "lessons" ADD CONSTRAINT "lessons_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "outcomes"("run_id") ON DELETE RESTRICT ON UPDATE CASCADE;
