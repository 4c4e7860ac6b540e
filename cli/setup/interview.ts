import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { ParleyError } from "@/lib/core/errors";
import { printLine } from "../output";

export interface Interview extends Disposable {
  /** Enter takes the first option. */
  choose<T>(question: string, options: readonly [label: string, value: T][]): Promise<T>;
  /** What is typed is not shown. Undefined when it is skipped. */
  askKey(question: string): Promise<string | undefined>;
}

/** Asks on a terminal, or reads one answer a line from a pipe. The end of a pipe answers the rest with Enter. */
export function openInterview(): Interview {
  const terminal = process.stdin.isTTY === true;
  let hidden = false;
  let interrupted = false;
  const output = new Writable({
    write(chunk, _encoding, done) {
      if (!hidden) process.stdout.write(chunk);
      done();
    },
  });
  // With no history, the up arrow cannot bring a key back on screen.
  const reader = createInterface({ input: process.stdin, output, terminal, historySize: 0 });
  const lines = reader[Symbol.asyncIterator]();
  let closed = false;
  reader.on("close", () => {
    closed = true;
  });
  reader.on("SIGINT", () => {
    interrupted = true;
    reader.close();
  });

  async function ask(question: string, isSecret = false): Promise<string> {
    reader.setPrompt(`${question} `);
    if (closed) process.stdout.write(`${question} `);
    else reader.prompt();
    hidden = isSecret;
    const { value = "" } = await lines.next();
    if (hidden || closed || !terminal) printLine("");
    hidden = false;
    if (interrupted) throw new ParleyError("wrong_state", "Interrupted. Nothing was saved.");
    return value.trim();
  }

  /** A person can try again. A script's later answers would go to the wrong questions. */
  function reject(message: string): void {
    if (!terminal) throw new ParleyError("bad_input", `${message} Nothing was saved.`);
    printLine(message);
  }

  return {
    async choose(question, options) {
      printLine(`\n${question}`);
      for (const [index, [label]] of options.entries()) printLine(`  ${index + 1}. ${label}`);
      for (;;) {
        const option = options[Number((await ask("Number [1]:")) || 1) - 1];
        if (option) return option[1];
        reject(`Answer with a number from 1 to ${options.length}.`);
      }
    },
    async askKey(question) {
      for (;;) {
        const key = await ask(question, true);
        if (/^[!-~]*$/.test(key)) return key || undefined;
        reject("That holds a space or a character that no key has.");
      }
    },
    [Symbol.dispose]: () => reader.close(),
  };
}
