-- CreateTable
CREATE TABLE "identities" (
    "wallet" TEXT NOT NULL,
    "owner_id" TEXT NOT NULL,

    CONSTRAINT "identities_pkey" PRIMARY KEY ("wallet")
);

-- CreateTable
CREATE TABLE "challenges" (
    "nonce" TEXT NOT NULL,
    "wallet" TEXT NOT NULL,
    "message" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "challenges_pkey" PRIMARY KEY ("nonce")
);

-- CreateTable
CREATE TABLE "credentials" (
    "id" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "wallet" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3),
    "used_at" TIMESTAMPTZ(3),

    CONSTRAINT "credentials_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "idempotent_writes" (
    "owner_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "request" TEXT NOT NULL,
    "reply" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "idempotent_writes_pkey" PRIMARY KEY ("owner_id","key")
);

-- CreateIndex
CREATE UNIQUE INDEX "identities_owner_id_key" ON "identities"("owner_id");

-- CreateIndex
CREATE UNIQUE INDEX "credentials_hash_key" ON "credentials"("hash");

-- CreateIndex
CREATE INDEX "credentials_wallet_idx" ON "credentials"("wallet");

-- AddForeignKey
ALTER TABLE "credentials" ADD CONSTRAINT "credentials_wallet_fkey" FOREIGN KEY ("wallet") REFERENCES "identities"("wallet") ON DELETE CASCADE ON UPDATE CASCADE;
