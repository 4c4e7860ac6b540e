"use server";

import type { Result } from "@/lib/core/errors";
import { endGuide } from "../guide";
import { attempt } from "../respond";

export async function dismissGuide(): Promise<Result<void>> {
  return attempt(endGuide);
}
