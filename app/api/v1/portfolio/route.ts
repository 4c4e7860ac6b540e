import { read } from "@/app/_server/api/portfolio";

export const GET = read.handle;
