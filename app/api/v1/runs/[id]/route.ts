import { read } from "@/app/_server/api/runs";

export const GET = read.handle;
