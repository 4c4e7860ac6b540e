import { download } from "@/app/_server/api/portfolio";

export const GET = download.handle;
