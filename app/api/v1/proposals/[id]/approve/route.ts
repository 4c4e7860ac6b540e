import { approve } from "@/app/_server/api/proposals";

export const POST = approve.handle;
