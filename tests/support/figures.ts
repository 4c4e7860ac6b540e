export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

/** Prints a benchmark's figure beside its target, and fails the process if it was missed. */
export function report(figure, target, met) {
  console.log(`  ${figure} (target: ${target})${met ? "" : " MISSED"}`);
  if (!met) process.exitCode = 1;
}
