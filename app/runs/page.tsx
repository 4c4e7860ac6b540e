import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type SearchProps, searchOf } from "@/app/_server/params";
import { load } from "@/app/_server/respond";
import { LongRunTable } from "@/components/run/long-run-table";
import { toTableRow } from "@/components/run/table-row";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { buttonClass } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { Link, TextLink } from "@/components/ui/link";
import { Tabs } from "@/components/ui/tabs";
import { isActive } from "@/lib/core/runs/runs";
import { listRuns } from "@/lib/runs/read";
import { toRunRows } from "@/lib/runs/rows";

export const metadata: Metadata = { title: "Runs" };

const PAGE_SIZE = 30;

const FILTERS = [
  { show: "open", label: "To decide", empty: "No proposal waits for your decision." },
  { show: "approved", label: "Approved", empty: "You have approved no proposal yet." },
  { show: "rejected", label: "Rejected", empty: "You have rejected no proposal yet." },
] as const;

export default async function Page(props: SearchProps): Promise<ReactNode> {
  const { before, show: shown } = await searchOf(props);
  const filter = FILTERS.find(({ show }) => show === shown);
  const runs = await load(async (session) =>
    toRunRows(
      session,
      await listRuns(session, { limit: PAGE_SIZE + 1, before, statuses: filter && [filter.show] }),
    ),
  );
  const page = runs.slice(0, PAGE_SIZE);
  const older = new URLSearchParams({ ...(filter && { show: filter.show }), before: page.at(-1)?.id ?? "" });
  const newest = filter ? `/runs?show=${filter.show}` : "/runs";
  const tabs = FILTERS.map(({ show, label }) => ({
    href: `/runs?show=${show}`,
    label,
    current: show === filter?.show,
  }));
  return (
    <>
      <header className="flex flex-wrap items-center justify-between gap-3">
        <h1 className="text-2xl font-semibold">Runs</h1>
        <Tabs name="Show" tabs={[{ href: "/runs", label: "All", current: !filter }, ...tabs]} />
      </header>
      {before && page.length === 0 ? (
        <Empty>
          There are no older runs. <TextLink href={newest}>See the newest</TextLink>.
        </Empty>
      ) : filter && page.length === 0 ? (
        <Empty>{filter.empty}</Empty>
      ) : (
        <LongRunTable rows={page.map(toTableRow)} />
      )}
      {runs.length > PAGE_SIZE && (
        <Link href={`/runs?${older}`} className={`${buttonClass()} self-center`}>
          Older runs
        </Link>
      )}
      <AutoRefresh idle={!page.some(({ status }) => isActive(status))} />
    </>
  );
}
