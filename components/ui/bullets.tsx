import type { ReactNode } from "react";

/** Each distinct sentence once. */
export function Bullets({ items }: { items: string[] }): ReactNode {
  return (
    <ul className="list-disc space-y-1 pl-5 marker:text-muted">
      {[...new Set(items)].map((item) => (
        <li key={item}>{item}</li>
      ))}
    </ul>
  );
}
