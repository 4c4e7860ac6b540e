import type { ReactNode } from "react";
import type { AlertView } from "@/lib/core/monitoring/alerts";
import { AlertLabels } from "../alerts/labels";
import { alertHref } from "../alerts/links";
import { Link, TextLink } from "../ui/link";
import { PANEL, Section } from "../ui/panel";

export function UnreadList({ alerts }: { alerts: AlertView[] }): ReactNode {
  return (
    <Section title="Unread alerts" aside={<TextLink href="/alerts">Inbox</TextLink>}>
      <ul className={`${PANEL} divide-y *:px-4 *:py-2.5`}>
        {alerts.length === 0 && <li className="text-muted">None.</li>}
        {alerts.map((alert) => (
          <li key={alert.id}>
            <Link href={alertHref(alert)} className="block pb-1 font-medium hover:underline">
              {alert.title}
            </Link>
            <AlertLabels alert={alert} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
