import { join } from "node:path";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getSession } from "@/app/_server/session";
import { ServiceList } from "@/components/settings/service-list";
import { listServices } from "@/lib/workflows/doctor";

export const metadata: Metadata = { title: "Settings" };

export default async function Page(): Promise<ReactNode> {
  const session = await getSession();
  return (
    <>
      <header>
        <h1 className="text-2xl font-semibold">Settings</h1>
        <p className="mt-1 text-muted">
          Parley works with no keys. To add one, put it in{" "}
          <code className="text-xs text-ink">
            {join(/*turbopackIgnore: true*/ session.config.home, ".env")}
          </code>{" "}
          and restart. Keys stay on the server and are never shown.
        </p>
      </header>
      <ServiceList services={listServices(session)} />
    </>
  );
}
