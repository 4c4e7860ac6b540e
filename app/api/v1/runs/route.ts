import { list, start } from "@/app/_server/api/runs";

export const GET = list.handle;
export const POST = start.handle;
