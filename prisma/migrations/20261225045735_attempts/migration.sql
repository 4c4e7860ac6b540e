-- AlterEnum
-- This migration adds more than one value to an enum.
-- With PostgreSQL versions 11 and earlier, this is not possible
-- in a single migration. This can be worked around by creating
-- multiple migrations, each migration adding only one value to
-- the enum.


ALTER TYPE "attempt_status" ADD VALUE 'declined';
ALTER TYPE "attempt_status" ADD VALUE 'mined';
ALTER TYPE "attempt_status" ADD VALUE 'cancelled';
ALTER TYPE "attempt_status" ADD VALUE 'replaced';

-- DropForeignKey
ALTER TABLE "attempts" DROP CONSTRAINT "attempts_order_id_fkey";

-- AlterTable
ALTER TABLE "orders" DROP COLUMN "prices",
ADD COLUMN     "plan" JSONB NOT NULL DEFAULT '{}';

-- AlterTable
ALTER TABLE "attempts" ADD COLUMN     "account_id" TEXT NOT NULL,
ADD COLUMN     "chain" TEXT NOT NULL,
ADD COLUMN     "nonce" INTEGER,
ADD COLUMN     "note" TEXT,
ADD COLUMN     "prices" JSONB,
ADD COLUMN     "step" TEXT NOT NULL DEFAULT 'swap',
ADD COLUMN     "watched_at" TIMESTAMPTZ(3),
ALTER COLUMN "order_id" DROP NOT NULL;

-- CreateIndex
CREATE INDEX "attempts_account_id_status_idx" ON "attempts"("account_id", "status");

-- AddForeignKey
ALTER TABLE "attempts" ADD CONSTRAINT "attempts_account_id_fkey" FOREIGN KEY ("account_id") REFERENCES "accounts"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "attempts" ADD CONSTRAINT "attempts_order_id_fkey" FOREIGN KEY ("order_id") REFERENCES "orders"("id") ON DELETE SET NULL ON UPDATE CASCADE;
