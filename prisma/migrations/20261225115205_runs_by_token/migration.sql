-- CreateIndex
CREATE INDEX "runs_owner_id_as_of_idx" ON "runs"("owner_id", "as_of" DESC);

-- CreateIndex
CREATE INDEX "runs_token_idx" ON "runs" USING GIN ("token" jsonb_path_ops);
