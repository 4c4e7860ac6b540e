import { list } from "@/app/_server/api/alerts";

export const GET = list.handle;
