const cleanUps: (() => void)[] = [];

/** Runs `cleanUp` when this process exits, before any that was added earlier. */
export function atExit(cleanUp: () => void) {
  cleanUps.push(cleanUp);
}

process.once("exit", () => {
  for (const cleanUp of cleanUps.reverse()) {
    try {
      cleanUp();
    } catch (error) {
      console.warn(`Could not clean up after a test: ${error.message}`);
    }
  }
});
