import type { Problem, Result } from "@/lib/core/errors";

export const UNREACHABLE: { ok: false; error: Problem } = {
  ok: false,
  error: {
    code: "service_unreachable",
    message: "Parley did not answer. Check that it is running, then reload this page.",
  },
};

/** Calls a route under `/api/v1`. It never throws. */
export async function callApi<T>(path: string, init?: RequestInit): Promise<Result<T>> {
  try {
    const response = await fetch(`/api/v1${path}`, { cache: "no-store", ...init });
    const body = await response.json();
    return response.ok ? { ok: true, value: body } : { ok: false, error: body.error ?? UNREACHABLE.error };
  } catch {
    return UNREACHABLE;
  }
}
