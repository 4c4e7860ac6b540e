import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

export const PANEL = "rounded-xl border bg-panel";

export function Panel({ className, ...props }: ComponentProps<"div">): ReactNode {
  return <div className={clsx(PANEL, "p-4", className)} {...props} />;
}

interface SectionProps {
  id?: string;
  title: string;
  /** Shown across from the title. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Section({ id, title, aside, children }: SectionProps): ReactNode {
  return (
    <section id={id} aria-label={title} className="flex flex-col gap-2.5">
      <div className="flex min-h-9 flex-wrap items-center justify-between gap-x-3">
        <h2 className="text-base font-semibold">{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}
