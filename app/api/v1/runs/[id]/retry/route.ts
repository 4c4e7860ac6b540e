import { retry } from "@/app/_server/api/runs";

export const POST = retry.handle;
