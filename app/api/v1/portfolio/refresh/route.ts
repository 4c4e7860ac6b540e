import { refresh } from "@/app/_server/api/portfolio";

export const POST = refresh.handle;
