import { notFound } from "next/navigation";
import {
  type ErrorKind,
  errorKind,
  isParleyError,
  ParleyError,
  type Problem,
  type Result,
  toProblem,
} from "@/lib/core/errors";
import type { Session } from "@/lib/workflows/session";
import { getSession } from "./session";

const STATUS: Record<ErrorKind, number> = {
  input: 400,
  forbidden: 403,
  missing: 404,
  refused: 409,
  internal: 500,
  upstream: 502,
};

/** The props of a page or route with an `[id]` in its path. */
export interface IdParams {
  params: Promise<{ id: string }>;
}

/** For server actions: runs a workflow as the owner, and returns its failure instead of throwing it. */
export async function attempt<T>(work: (session: Session) => Promise<T>): Promise<Result<T>> {
  const session = await getSession();
  try {
    return { ok: true, value: await work(session) };
  } catch (error) {
    if (!isParleyError(error)) session.log.error({ err: error }, "A request failed unexpectedly");
    return { ok: false, error: toProblem(error) };
  }
}

/** For routes: the workflow's value as JSON, or the response that it made, or `{error}`. */
export async function respond(work: (session: Session) => Promise<unknown>): Promise<Response> {
  const result = await attempt(work);
  if (!result.ok) return problemResponse(result.error);
  return result.value instanceof Response ? result.value : Response.json(result.value);
}

export function problemResponse(error: Problem): Response {
  return Response.json({ error }, { status: STATUS[errorKind(error.code)] });
}

/** For pages: what does not exist shows the not-found page. */
export async function load<T>(work: (session: Session) => Promise<T>): Promise<T> {
  try {
    return await work(await getSession());
  } catch (error) {
    if (isParleyError(error, "not_found")) notFound();
    throw error;
  }
}

export async function jsonBody(request: Request): Promise<unknown> {
  try {
    return await request.json();
  } catch (cause) {
    throw new ParleyError("bad_input", "The request's body must be JSON.", { cause });
  }
}
