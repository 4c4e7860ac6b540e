import { follow } from "@/app/_server/api/runs";

export const GET = follow.handle;
