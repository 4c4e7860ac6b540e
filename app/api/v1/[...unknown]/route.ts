import { problemResponse } from "@/lib/platform/inbound/problem-response";

/** Scripts get JSON for a wrong path too, not the dashboard's page. */
export function GET(): Response {
  return problemResponse({ code: "not_found", message: "The API has no such route." });
}

export const POST = GET;
