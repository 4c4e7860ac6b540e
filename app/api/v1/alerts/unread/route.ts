import { respond } from "@/app/_server/respond";
import { readUnread } from "@/lib/workflows/alerts/inbox";

export function GET(): Promise<Response> {
  return respond(readUnread);
}
