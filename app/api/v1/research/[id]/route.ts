import { read } from "@/app/_server/api/research";

export const GET = read.handle;
