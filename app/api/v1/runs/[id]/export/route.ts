import { z } from "zod";
import { parseInput } from "@/app/_server/input";
import { type IdParams, respond } from "@/app/_server/respond";
import { EXPORT_FORMATS } from "@/lib/core/audit";
import { exportRun } from "@/lib/workflows/exports/export-run";

const Query = z.object({ format: z.enum(EXPORT_FORMATS).default("json") });

export function GET(request: Request, { params }: IdParams): Promise<Response> {
  return respond(async (session) => {
    const { format } = parseInput(Query, Object.fromEntries(new URL(request.url).searchParams));
    const { name, mediaType, text } = await exportRun(session, (await params).id, format);
    return new Response(text, {
      headers: {
        "Content-Type": `${mediaType}; charset=utf-8`,
        "Content-Disposition": `attachment; filename="${name}"`,
      },
    });
  });
}
