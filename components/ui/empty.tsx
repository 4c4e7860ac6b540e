import type { ReactNode } from "react";

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return <p className="rounded-xl border border-dashed px-4 py-8 text-center text-muted">{children}</p>;
}
