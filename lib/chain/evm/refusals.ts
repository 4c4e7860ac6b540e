import { isParleyError } from "@/lib/core/errors";

const BUSY = /rate.limit|too many requests/i;

/**
 * Whether a node will not do what was asked, for lack of a method or of old state. Nodes say that with many different
 * codes and HTTP statuses. One that is only busy may answer later, so its refusal is no reason to settle for less.
 */
export function isBeyondNode(error: unknown): boolean {
  return isParleyError(error, "service_refused") && !BUSY.test(error.message);
}
