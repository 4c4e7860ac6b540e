import { reject } from "@/app/_server/api/proposals";

export const POST = reject.handle;
