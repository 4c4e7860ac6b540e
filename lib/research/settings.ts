import { ParleyError } from "@/lib/core/errors";
import type { Env } from "@/lib/platform/config";

/** A variable that must be one of `choices`. Null when it is unset. */
export function choiceSetting<const T extends string>(
  env: Env,
  name: string,
  choices: readonly T[],
): T | null {
  const text = env[name];
  if (text === undefined) return null;
  const choice = choices.find((candidate) => candidate === text.toLowerCase());
  if (choice) return choice;
  throw new ParleyError("bad_config", `${name} must be one of ${choices.join(", ")}.`);
}
