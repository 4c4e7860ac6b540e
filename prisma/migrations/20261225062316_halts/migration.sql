-- CreateTable
CREATE TABLE "halts" (
    "owner_id" TEXT NOT NULL,

    CONSTRAINT "halts_pkey" PRIMARY KEY ("owner_id")
);
