import { type ErrorKind, errorKind, type Problem } from "@/lib/core/errors";

const STATUS: Record<ErrorKind, number> = {
  input: 400,
  unauthorized: 401,
  forbidden: 403,
  missing: 404,
  refused: 409,
  internal: 500,
  upstream: 502,
};

const OWN_STATUS: Partial<Record<Problem["code"], number>> = {
  too_large: 413,
  too_many_requests: 429,
  database_unreachable: 503,
};

export function problemResponse(error: Problem, headers?: HeadersInit): Response {
  return Response.json(
    { error },
    { status: OWN_STATUS[error.code] ?? STATUS[errorKind(error.code)], headers },
  );
}
