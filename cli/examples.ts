type Example = [command: string, purpose: string];

/** The end of a command's `--help`. A test parses each of them. */
export function examples(...list: Example[]): string {
  return ["", "Examples:", ...list.flatMap(([command, purpose]) => [`  # ${purpose}`, `  ${command}`])].join(
    "\n",
  );
}
