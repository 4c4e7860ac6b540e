-- AlterTable
ALTER TABLE "waiting_entries" ADD COLUMN     "bought_usd" DOUBLE PRECISION NOT NULL DEFAULT 0;
