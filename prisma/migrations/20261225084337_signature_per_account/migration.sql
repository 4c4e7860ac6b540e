-- DropIndex
DROP INDEX "attempts_signature_key";

-- CreateIndex
CREATE UNIQUE INDEX "attempts_account_id_signature_key" ON "attempts"("account_id", "signature");
