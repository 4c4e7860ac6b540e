import { list } from "@/app/_server/api/proposals";

export const GET = list.handle;
