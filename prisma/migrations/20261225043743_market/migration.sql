-- CreateTable
CREATE TABLE "cached_replies" (
    "key" TEXT NOT NULL,
    "status" INTEGER,
    "body" TEXT,
    "fetched_at" TIMESTAMPTZ(3),
    "claimed_until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "cached_replies_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "service_paces" (
    "service" TEXT NOT NULL,
    "calls" DOUBLE PRECISION[],
    "paused_until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "service_paces_pkey" PRIMARY KEY ("service")
);

-- CreateTable
CREATE TABLE "news_stories" (
    "feed" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "published_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "news_stories_pkey" PRIMARY KEY ("feed","url")
);

-- CreateIndex
CREATE INDEX "news_stories_feed_published_at_idx" ON "news_stories"("feed", "published_at");
