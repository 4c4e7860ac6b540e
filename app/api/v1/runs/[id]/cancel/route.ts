import { cancel } from "@/app/_server/api/runs";

export const POST = cancel.handle;
