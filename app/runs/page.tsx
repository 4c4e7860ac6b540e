import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { load } from "@/app/_server/respond";
import { RunList } from "@/components/home/run-list";
import { buttonClass } from "@/components/ui/button";
import { listRuns } from "@/lib/workflows/runs/read";

export const metadata: Metadata = { title: "Runs" };

const PAGE_SIZE = 30;

export default async function Page({
  searchParams,
}: {
  searchParams: Promise<{ before?: string | string[] }>;
}): Promise<ReactNode> {
  const [before] = [(await searchParams).before].flat();
  const runs = await load((session) => listRuns(session, { limit: PAGE_SIZE + 1, before }));
  const page = runs.slice(0, PAGE_SIZE);
  return (
    <>
      <h1 className="text-2xl font-semibold">Runs</h1>
      <RunList runs={page} />
      {runs.length > PAGE_SIZE && (
        <Link href={`/runs?before=${page.at(-1)?.id}`} className={`${buttonClass()} self-center`}>
          Older runs
        </Link>
      )}
    </>
  );
}
