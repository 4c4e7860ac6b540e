// The real frame around commands that misbehave on purpose.
import { setTimeout as sleep } from "node:timers/promises";
import { printJson, printLine } from "@/cli/output";
import { runProgram } from "@/cli/program";
import { ParleyError } from "@/lib/core/errors";

const ACTIONS = {
  large: () => printJson({ amount: 10n ** 30n, text: "x".repeat(3_000_000) }),
  "bad-date": () => Promise.reject(new ParleyError("bad_date", "That date is in the future.")),
  "no-desk": () => Promise.reject(new ParleyError("not_found", "There is no such desk.")),
  refused: () => Promise.reject(new ParleyError("blocked", "The halt switch is on.")),
  bug: () => Promise.reject(new Error(`Leaked ${process.env.SAMPLE_API_KEY}`)),
  lingering: () => void setInterval(() => {}, 1000),
  async wait() {
    // Loading this takes a while, which the other commands need not wait for.
    const { withSession } = await import("@/cli/session");
    await withSession(async ({ db, ownerId }, signal) => {
      printLine(`owners: ${await db.user.count({ where: { id: ownerId } })}`);
      await sleep(60_000, null, { signal });
    });
  },
};

await runProgram(
  Object.entries(ACTIONS).map(
    ([name, action]) =>
      (program) =>
        program.command(name).option("--json").action(action),
  ),
);
