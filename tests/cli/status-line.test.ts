import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { printProgress } from "@/cli/output";
import { statusLine } from "@/cli/status-line";

const { isTTY, columns } = process.stderr;
let written = "";

beforeEach(() => {
  written = "";
  vi.useFakeTimers();
  vi.spyOn(process.stderr, "write").mockImplementation((text) => {
    written += text;
    return true;
  });
});
afterEach(() => {
  Object.assign(process.stderr, { isTTY, columns });
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

function work({ isTTY, term }) {
  Object.assign(process.stderr, { isTTY, columns: 20 });
  vi.stubEnv("TERM", term);
  {
    using status = statusLine("Reading");
    vi.advanceTimersByTime(100);
    printProgress("Read");
    status.show("Writing a line that would wrap");
    vi.advanceTimersByTime(100);
  }
  vi.advanceTimersByTime(1000);
}

test("a terminal's status fits one line, makes room for other output and is gone at the end", () => {
  work({ isTTY: true, term: "xterm" });
  expect(written.split("\x1b[K")).toEqual(["⠙ 0s Reading", "\r", "Read\n⠹ 0s Writing a line", "\r", ""]);
});

test.each([
  { isTTY: undefined, term: "xterm" },
  { isTTY: true, term: "dumb" },
])("a pipe or a dumb terminal gets plain lines alone (%o)", (stream) => {
  work(stream);
  expect(written).toBe("Read\n");
});
