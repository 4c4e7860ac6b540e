import { readFile, stat } from "node:fs/promises";
import { ParleyError } from "@/lib/core/errors";
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from "@/lib/core/files";

/** Reads a file named on the command line. One that cannot be read is bad input. */
export async function readUserFile(path: string): Promise<Uint8Array> {
  const refuse = (why: string, cause?: unknown): ParleyError =>
    new ParleyError("bad_file", `Cannot read ${path}: ${why}.`, { cause });
  const explain = (cause: NodeJS.ErrnoException): never => {
    const known: Record<string, string> = {
      ENOENT: "there is no such file",
      EISDIR: "it is a folder",
      EACCES: "permission denied",
    };
    throw refuse(known[cause.code ?? ""] ?? cause.message, cause);
  };
  if ((await stat(path).catch(explain)).size > MAX_FILE_BYTES)
    throw new ParleyError("bad_file", FILE_TOO_LARGE);
  return readFile(path).catch(explain);
}
