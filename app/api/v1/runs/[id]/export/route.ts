import { download } from "@/app/_server/api/runs";

export const GET = download.handle;
