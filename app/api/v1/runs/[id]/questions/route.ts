import { ask, list } from "@/app/_server/api/questions";

export const GET = list.handle;
export const POST = ask.handle;
