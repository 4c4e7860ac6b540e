import { read } from "@/app/_server/api/record";

export const GET = read.handle;
