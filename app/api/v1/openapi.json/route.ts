import { openApiDocument } from "@/app/_server/api/openapi";

export function GET(): Response {
  return Response.json(openApiDocument());
}
