-- DropIndex
DROP INDEX "lessons_recall_idx";

-- AlterTable
ALTER TABLE "outcomes" ADD COLUMN     "known_at" TIMESTAMPTZ(3),
ADD COLUMN     "serial" SERIAL NOT NULL,
ADD COLUMN     "situation" BYTEA;

UPDATE "outcomes" SET "known_at" = "lessons"."known_at", "situation" = "lessons"."situation"
FROM "lessons" WHERE "lessons"."run_id" = "outcomes"."run_id";

-- AlterTable
ALTER TABLE "lessons" DROP COLUMN "desk_id",
DROP COLUMN "known_at",
DROP COLUMN "practice",
DROP COLUMN "situation";

-- CreateIndex
CREATE UNIQUE INDEX "outcomes_serial_key" ON "outcomes"("serial");

-- CreateIndex
CREATE INDEX "outcomes_recall_idx" ON "outcomes"("desk_id", "practice", "known_at", "serial", "situation");
