import { ask, list } from "@/app/_server/api/research";

export const GET = list.handle;
export const POST = ask.handle;
