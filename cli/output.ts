import { eraseStatus } from "./status-line";

const STREAMS = [process.stdout, process.stderr];

/** A command's result. */
export function printLine(text: string): void {
  eraseStatus();
  process.stdout.write(`${text}\n`);
}

/** Call it once: with `--json`, stdout holds one document. Amounts are printed as strings. */
export function printJson(value: unknown): void {
  printLine(JSON.stringify(value, (_key, item) => (typeof item === "bigint" ? item.toString() : item), 2));
}

/** Anything that is not the result. */
export function printProgress(text: string): void {
  eraseStatus();
  process.stderr.write(`${text}\n`);
}

/** When a reader such as `head` leaves (EPIPE) or the terminal closes (EIO), the command still cleans up. */
export function tolerateClosedOutput(): void {
  for (const stream of STREAMS) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code === "EPIPE" || error.code === "EIO") return;
      process.exitCode = 1;
      if (stream === process.stdout) printProgress(`Cannot write the output: ${error.message}`);
    });
  }
}

/** A pipe takes 64 kB at a time, and exiting drops whatever is still queued. */
export async function flushOutput(): Promise<void> {
  for (const stream of STREAMS) await new Promise((resolve) => stream.write("", resolve));
}
