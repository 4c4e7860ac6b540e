import { respond } from "@/app/_server/respond";
import { readPortfolio } from "@/lib/workflows/portfolio";

export function GET(): Promise<Response> {
  return respond(readPortfolio);
}
