-- CreateTable
CREATE TABLE "agent_research_artifacts" (
    "id" TEXT NOT NULL,
    "agent_id" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "query" TEXT NOT NULL,
    "recency" TEXT,
    "provider" TEXT NOT NULL,
    "summary_markdown" TEXT NOT NULL,
    "citations" JSONB NOT NULL,
    "raw_results" JSONB NOT NULL,
    "related_tokens" TEXT[],
    "owner_id" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "trigger" TEXT NOT NULL,
    "trusted" BOOLEAN NOT NULL,
    "excerpts" TEXT[],
    "token_symbol" TEXT,
    "cost_usd" DOUBLE PRECISION,
    "sweep" JSONB,
    "terms" tsvector NOT NULL,

    CONSTRAINT "agent_research_artifacts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "research_uses" (
    "artifact_id" TEXT NOT NULL,
    "run_id" TEXT NOT NULL,

    CONSTRAINT "research_uses_pkey" PRIMARY KEY ("artifact_id","run_id")
);

-- CreateTable
CREATE TABLE "search_quota" (
    "day" TEXT NOT NULL,
    "used" INTEGER NOT NULL,

    CONSTRAINT "search_quota_pkey" PRIMARY KEY ("day")
);

-- CreateTable
CREATE TABLE "research_rates" (
    "agent_id" TEXT NOT NULL,
    "calls" TIMESTAMPTZ(3)[],

    CONSTRAINT "research_rates_pkey" PRIMARY KEY ("agent_id")
);

-- CreateIndex
CREATE INDEX "agent_research_artifacts_agent_id_created_at_idx" ON "agent_research_artifacts"("agent_id", "created_at" DESC);

-- CreateIndex
CREATE INDEX "agent_research_artifacts_owner_id_created_at_id_idx" ON "agent_research_artifacts"("owner_id", "created_at" DESC, "id" DESC);

-- CreateIndex
CREATE INDEX "agent_research_artifacts_terms_idx" ON "agent_research_artifacts" USING GIN ("terms");

-- AddForeignKey
ALTER TABLE "research_uses" ADD CONSTRAINT "research_uses_artifact_id_fkey" FOREIGN KEY ("artifact_id") REFERENCES "agent_research_artifacts"("id") ON DELETE CASCADE ON UPDATE CASCADE;
