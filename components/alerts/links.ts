import type { AlertView } from "@/lib/core/monitoring/alerts";

/** Asks the alert's page to open its sell ticket on arrival. */
export const TICKET_HASH = "#sell";

/** The same, for a link that passes through a wallet app and the sign-in page, which both lose a hash. */
export const TICKET_QUERY = "?ticket=sell";

export function alertHref({ id }: AlertView): string {
  return `/alerts/${id}`;
}
