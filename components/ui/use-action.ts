import { useState } from "react";
import type { Problem, Result } from "@/lib/core/errors";
import { UNREACHABLE } from "./api";

export interface ActionState {
  busy: boolean;
  problem: Problem | null;
  /** Calls `then` with the value, or keeps the problem for display. */
  run<T>(action: () => Promise<Result<T>>, then?: (value: T) => void): Promise<void>;
}

export function useAction(): ActionState {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem | null>(null);
  return {
    busy,
    problem,
    async run(action, then) {
      setBusy(true);
      setProblem(null);
      const result = await action().catch(() => UNREACHABLE);
      setBusy(false);
      if (result.ok) then?.(result.value);
      else setProblem(result.error);
    },
  };
}
