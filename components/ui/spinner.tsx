import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";

export function Spinner(): ReactNode {
  return <LoaderCircle className="size-4 motion-safe:animate-spin" />;
}

/** A wait, with what is being waited for. */
export function Waiting({ children }: { children: ReactNode }): ReactNode {
  return (
    <p role="status" className="flex items-center gap-2 text-muted">
      <Spinner />
      <span>{children}</span>
    </p>
  );
}
